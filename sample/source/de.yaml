openers: [Wir werden, Wir wollen, In der Regierung werden wir, Als Partei wollen wir, Nach der Wahl werden wir, Wir müssen, Mit ganzer Kraft wollen wir, Gemeinsam werden wir]
continuations: [außerdem werden wir, zugleich wollen wir]
lead_ins: ["In der nächsten Wahlperiode werden wir:", "Mit Ihrer Stimme werden wir:"]
endings: [", und damit beginnen wir noch in diesem Jahr", ", wie es viele Menschen seit Langem fordern", ", und daran lassen wir uns messen"]
headings:
  economy: [Wirtschaft und Finanzen, Eine Wirtschaft mit Zukunft]
  welfare: ["Gesundheit, Bildung und Arbeit", Soziales und Arbeitswelt]
  environment: [Natur und Infrastruktur, Das Land unserer Enkel]
  society: [Unsere Gesellschaft, Wie wir zusammenleben]
  world: [Tannmark in der Welt, Europa und die Welt]
  closing: [Über dieses Programm]
categories:
  "000":
    statements:
      - Dieses Programm wurde am 3. Januar vom Parteitag beschlossen.
      - Die Wahllokale sind von 8 bis 18 Uhr geöffnet.
      - Eine Ausgabe in großer Schrift liegt in jeder Geschäftsstelle aus.
      - Die Redaktion lag bei Dr. H. Tannwieser.
      - Vielen Dank, dass Sie bis hierher gelesen haben.
      - Die Tabellen stehen auf S. 12 des Anhangs.
  "104":
    statements: ["Ein Land, das sich nicht verteidigen kann, ist nicht frei.", Unsere Soldaten verdienen die beste Ausrüstung.]
    pledges:
      - die Ausgaben für Verteidigung auf 2,5 Prozent des Volkseinkommens erhöhen
      - fünftausend zusätzliche Soldaten für die Armee gewinnen
      - neue Schiffe für die Marine bestellen
      - die Luftwaffe und ihre Stützpunkte modernisieren
      - die militärische Reserve verdoppeln
      - Sold und Unterkünfte der Streitkräfte verbessern
      - die militärische Abwehr von Drohnen und Raketen ausbauen
  "106":
    statements: [Frieden entsteht am Verhandlungstisch., Kein Krieg endet ohne Gespräche.]
    pledges:
      - den Frieden in den Mittelpunkt unserer Außenpolitik stellen
      - unsere Hauptstadt als Ort für Friedensgespräche anbieten
      - mehr Diplomaten für die Vermittlung in Konflikten ausbilden
      - in jedem Krieg auf einen Waffenstillstand drängen
      - ein Institut zur Verhütung von Konflikten gründen
      - die Versöhnung zwischen früheren Feinden unterstützen
      - zivile Vermittler in vom Krieg bedrohte Regionen entsenden
  "108":
    statements: [Unsere Zukunft liegt in einem geeinten Europa., Die Europäische Union hat uns sicherer und reicher gemacht.]
    pledges:
      - eine führende Rolle in der Europäischen Union übernehmen
      - dem Europäischen Parlament mehr Befugnisse geben
      - die Zusammenarbeit mit unseren europäischen Partnern vertiefen
      - für einen größeren gemeinsamen Haushalt in Europa eintreten
      - neue Mitglieder in die Europäische Union aufnehmen
      - auf eine gemeinsame europäische Außenpolitik hinarbeiten
      - Europa mit einem neuen Vertrag enger zusammenführen
  "110":
    statements: [Brüssel hat zu viel Macht an sich gezogen., "Die Europäische Union kostet uns mehr, als sie uns bringt."]
    pledges:
      - Befugnisse aus Brüssel zurückholen
      - ein Referendum über den Austritt aus der Europäischen Union abhalten
      - unsere Zahlungen an den europäischen Haushalt kürzen
      - jeden Schritt zu einem europäischen Superstaat blockieren
      - die gemeinsame europäische Währung ablehnen
      - die Bevormundung unseres Parlaments durch europäische Richter beenden
      - jede Haftung für die Schulden der Europäischen Union verweigern
  "401":
    statements: [Freie Märkte schaffen mehr Wohlstand als jedes Ministerium., "Der Staat weiß nicht, was die Kunden wünschen."]
    pledges:
      - private Unternehmen von unnötiger Regulierung befreien
      - die staatlichen Anteile an Banken und Flughäfen verkaufen
      - die Post dem privaten Wettbewerb öffnen
      - privates Eigentum vor Eingriffen des Staates schützen
      - Mieten und Preise dem Markt überlassen
      - für jede neue Vorschrift für Betriebe zwei alte abschaffen
      - die Fähren und die staatliche Lotterie privatisieren
  "402":
    statements: [Kleine Unternehmen brauchen Raum zum Wachsen., "Wer seine Ersparnisse für eine neue Firma riskiert, verdient unsere Hilfe."]
    pledges:
      - die Steuer auf Gewinne der Unternehmen auf 17,5 Prozent senken
      - neue Firmen drei Jahre lang von der Steuer befreien
      - kleinen Betrieben günstige Kredite anbieten
      - Investitionen der Unternehmen steuerlich belohnen
      - die Abgaben der Arbeitgeber für jede neue Stelle senken
      - junge Unternehmer mit Zuschüssen fördern, z. B. für die erste Werkstatt
      - einen Steuerbonus für Firmen beim Einstieg in den Export einführen
  "403":
    statements: [Märkte brauchen feste Regeln., Die Verbraucher wurden zu lange betrogen.]
    pledges:
      - Monopole mit überhöhten Preisen zerschlagen
      - die Banken unter strengere Aufsicht stellen
      - Verbraucher vor versteckten Gebühren schützen
      - Preisabsprachen der Konzerne mit hohen Bußgeldern ahnden
      - das Geschäft mit Wucherkrediten streng regulieren
      - dem Kartellamt das Recht zum Verbot von Fusionen geben
      - Plattformen im Internet für unsichere Waren haften lassen
  "411":
    statements: [Ein modernes Land braucht eine moderne Infrastruktur., Die Forschung von heute ist die Industrie von morgen.]
    pledges:
      - schnelles Internet in jedes Dorf bringen
      - unsere Straßen und Brücken reparieren
      - eine neue Bahnstrecke in den Norden bauen
      - 3,2 Prozent des Volkseinkommens für Forschung ausgeben
      - die Häfen und ihre Frachtterminals erweitern
      - das Stromnetz mit neuer Technologie ausstatten
      - ein nationales Zentrum für künstliche Intelligenz eröffnen
  "413":
    statements: [Die Grundversorgung gehört in öffentliche Hände., Die Privatisierung hat den Menschen nur höhere Rechnungen gebracht.]
    pledges:
      - die Eisenbahn in öffentliches Eigentum zurückführen
      - die Wasserwerke verstaatlichen
      - eine staatliche Bank im Besitz des Volkes schaffen
      - das Energienetz von den privaten Eigentümern zurückkaufen
      - den Verkauf von öffentlichem Boden stoppen
      - die Post in staatlicher Hand behalten
      - die Stahlwerke in Gemeineigentum überführen
  "414":
    statements: [Kein Land kann ewig von geliehenem Geld leben., Die Schulden von heute sind die Steuern von morgen.]
    pledges:
      - den Haushalt binnen vier Jahren ausgleichen
      - das Defizit unter 1,5 Prozent drücken
      - die Schulden des Staates abbauen
      - die Ausgaben der Regierung einfrieren
      - eine gesetzliche Grenze für neue Schulden ziehen
      - die Inflation niedrig und die Währung stabil halten
      - jeden Überschuss zur Tilgung der Schulden nutzen
  "501":
    statements: [Der Klimawandel bedroht unsere Küste und unsere Ernten., Saubere Luft und sauberes Wasser sind unersetzlich.]
    pledges:
      - die Emissionen zum Schutz des Klimas halbieren
      - unsere Wälder und Flüsse vor Verschmutzung schützen
      - Kohle durch Energie aus Wind und Sonne ersetzen
      - drei neue Nationalparks schaffen
      - den größten Teil unserer Abfälle wiederverwerten, z. B. Glas und Papier
      - die Lebensräume bedrohter Tiere wiederherstellen
      - Verpackungen aus Plastik verbieten und so das Meer sauber halten
  "504":
    statements: [Niemand soll die Kosten einer Krankheit fürchten müssen., Eine gute Rente ist der Lohn eines ganzen Lebens.]
    pledges:
      - mehr Ärzte und Pflegekräfte für unsere Krankenhäuser einstellen
      - die Rente um 4,5 Prozent erhöhen
      - zwanzigtausend Sozialwohnungen bauen
      - jeder Familie kostenlose Kinderbetreuung bieten
      - die Leistungen für Kranke und Arbeitslose anheben
      - älteren Menschen die Pflege zu Hause garantieren
      - in jeder Stadt eine Klinik für seelische Gesundheit eröffnen
  "505":
    statements: [Sozialhilfe darf kein Lebensmodell werden., Der Staat kann nicht für jedes Bedürfnis zahlen.]
    pledges:
      - die Sozialleistungen je Haushalt deckeln
      - bei verweigerter Arbeit die Zahlungen kürzen
      - das Arbeitslosengeld auf sechs Monate begrenzen
      - das Rentenalter auf 68 Jahre anheben
      - die Patienten an den Kosten ihrer Behandlung beteiligen
      - die Bedingungen für das Wohngeld verschärfen
      - staatliche Fürsorge möglichst durch private Versicherung ersetzen
  "506":
    statements: [Jedes Kind verdient eine gute Schule., Bildung ist die beste Investition eines Landes.]
    pledges:
      - mehr Lehrer an den Grundschulen beschäftigen
      - die Gebühren für Studenten an der Universität abschaffen
      - die Klassen auf zwanzig Schüler verkleinern
      - alle maroden Schulen renovieren
      - die Mittel für Bildung um 6,5 Prozent steigern
      - Erwachsenen kostenlose Kurse an Abendschulen anbieten
      - jedem Schüler kostenlose Bücher und Nachhilfe geben
  "601":
    statements: [Wir sind stolz auf unsere Nation und ihre Geschichte., Die Liebe zur Heimat hält uns zusammen.]
    pledges:
      - unsere nationale Identität und unser Erbe verteidigen
      - die Flagge unseres Landes an allen öffentlichen Gebäuden hissen
      - der Jugend den Stolz auf ihre Heimat vermitteln
      - den Gründungstag der Nation zum Feiertag machen
      - die Helden unserer nationalen Geschichte ehren
      - die Bräuche unseres Vaterlandes bewahren
      - die Hymne wieder bei jeder offiziellen Feier singen lassen
  "603":
    statements: [Die Familie ist das Fundament der Gesellschaft., Der Glaube gibt einem Volk sittlichen Halt.]
    pledges:
      - die Ehe als Bund von Mann und Frau bewahren
      - das Leben des ungeborenen Kindes schützen
      - die Stellung der Kirche im öffentlichen Leben stärken
      - den Sonntag als Tag der Ruhe und des Gebets erhalten
      - die traditionellen Werte der Familie fördern
      - Religionsunterricht und Morgengebet wieder einführen
      - die Jugend vor unsittlichen Inhalten im Netz bewahren
  "604":
    statements: ["Der Staat hat niemandem vorzuschreiben, wen er liebt.", Religion ist Privatsache.]
    pledges:
      - gleichgeschlechtlichen Paaren alle Rechte bei Ehe und Adoption geben
      - eine sichere und legale Abtreibung garantieren
      - Kirche und Staat vollständig trennen
      - die Scheidung einfacher und schneller machen
      - das Gesetz gegen Gotteslästerung aufheben
      - jede Form von Familie rechtlich anerkennen
      - unheilbar Kranken die Sterbehilfe erlauben
  "605":
    statements: [Jeder soll sich in seiner Straße sicher fühlen., Verbrechen darf sich niemals lohnen.]
    pledges:
      - die Polizei auf den Straßen um zweitausend Beamte verstärken
      - die Strafen für Gewalttaten verschärfen
      - zwei neue Gefängnisse bauen
      - hart gegen Banden und den Handel mit Drogen vorgehen
      - die Gerichte für eine schnelle Bestrafung der Täter ausstatten
      - Bahnhöfe und Innenstädte mit Kameras überwachen
      - eine Einheit der Polizei gegen Betrug im Internet aufstellen
  "607":
    statements: [Vielfalt macht unser Land reicher., Man kann auf viele Arten zu uns gehören.]
    pledges:
      - die vielen Kulturen unserer Städte feiern
      - den Unterricht in den Sprachen der Minderheiten unterstützen
      - Einwanderern bei der Pflege ihrer eigenen Traditionen helfen
      - kulturelle Zentren für ethnische Gemeinschaften finanzieren
      - die Feste aller Religionen anerkennen
      - unsere kulturelle Vielfalt in Radio und Fernsehen abbilden
      - amtliche Formulare in den Sprachen der Zugewanderten herausgeben
  "608":
    statements: [Der Multikulturalismus ist gescheitert., "Wer sich hier niederlässt, muss sich anpassen."]
    pledges:
      - Einwanderer zum Erlernen unserer Sprache verpflichten
      - von Neuankömmlingen einen Vertrag über ihre Integration verlangen
      - die Subventionen für multikulturelle Projekte streichen
      - das Entstehen von Parallelgesellschaften verhindern
      - vor jeder Einbürgerung das Bekenntnis zu unseren Werten prüfen
      - auf einer gemeinsamen Kultur für alle Einwohner bestehen
      - bei verweigerter Integration das Aufenthaltsrecht entziehen
  "701":
    statements: [Die Arbeiter verdienen einen gerechten Anteil am Wohlstand., Starke Gewerkschaften bedeuten bessere Arbeit.]
    pledges:
      - den Mindestlohn um 7,5 Prozent erhöhen
      - die Gewerkschaften und das Recht auf Streik stärken
      - Beschäftigte vor willkürlicher Kündigung schützen
      - die Arbeitszeit pro Woche bei vollem Lohn verkürzen
      - Tarifverträge auf jede Branche ausweiten
      - mehr Inspektoren an gefährliche Arbeitsplätze schicken
      - den Fahrern der Lieferdienste feste Verträge sichern
