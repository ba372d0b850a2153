# A stance is [economic, social, European], each from -1 (left, liberal, against the EU) to 1.
# A party with a `final_stance` moves there in equal steps; one with `founded` misses the earlier elections.
# Each election lists the cabinet formed after it, with the prime minister's party first.
# `groups` gives the party's group in terms 5 to 9 of the European Parliament; NI is no group.
countries:
  - code: 97
    name: Alderland
    short: XAL
    language: en
    elections:
      2001-02-08: [97320, 97420]
      2005-04-14: [97320, 97220]
      2009-10-08: [97320, 97420]
      2014-03-20: [97620, 97420]
      2018-05-17: [97320, 97220]
      2022-09-15: [97620, 97420]
      2024-10-01: []
    parties:
      - {id: 97220, abbrev: HWP, name: Harbour Workers' Party, stance: [-0.9, -0.3, -0.4],
         groups: [TOIL, TOIL, TOIL, TOIL, TOIL]}
      - {id: 97320, abbrev: CTP, name: Common Table Party, stance: [-0.35, -0.3, 0.6],
         groups: [FAIR, FAIR, FAIR, FAIR, FAIR]}
      - {id: 97420, abbrev: LL, name: Lantern League, stance: [-0.4, -0.7, 0.9], final_stance: [0.9, 0.5, -0.3],
         groups: [OPEN, OPEN, OPEN, HEARTH, HEARTH]}
      - {id: 97620, abbrev: HEP, name: Hearth and Enterprise Party, stance: [0.7, 0.7, -0.6],
         groups: [HEARTH, HEARTH, HEARTH, HEARTH, HEARTH]}
  - code: 98
    name: Tannmark
    short: XTM
    language: de
    elections:
      2000-10-01: [98520]
      2004-11-07: [98320, 98110]
      2008-06-15: [98520, 98320]
      2013-02-24: [98320, 98110]
      2017-11-12: [98520, 98320]
      2021-04-18: [98520, 98720]
    parties:
      - {id: 98110, abbrev: BWW, name: Bündnis Wald und Wiese, english: Forest and Meadow Alliance,
         stance: [-0.6, -0.9, 0.7], groups: [TOIL, TOIL, TOIL, TOIL, TOIL]}
      - {id: 98320, abbrev: SWB, name: Sozialer Werkbankbund, english: Social Workbench League,
         stance: [-0.45, 0.0, 0.4], groups: [FAIR, FAIR, FAIR, FAIR, FAIR]}
      - {id: 98520, abbrev: CTU, name: Christliche Talunion, english: Christian Valley Union,
         stance: [0.5, 0.45, 0.5], groups: [HEARTH, HEARTH, HEARTH, HEARTH, HEARTH]}
      - {id: 98720, abbrev: TW, name: Tannmärker Wacht, english: Tannmark Watch, founded: 2016,
         stance: [0.3, 1.0, -1.0], groups: [null, null, null, null, NI]}
  - code: 99
    name: Valdoria
    short: XVA
    language: es
    elections:
      2002-05-12: [99610, 99420]
      2006-01-22: [99320, 99420]
      2010-07-04: [99610, 99420]
      2015-06-07: [99320, 99220]
      2016-02-21: [99610, 99420]
      2020-12-06: [99320, 99220]
    parties:
      - {id: 99220, abbrev: YE, name: Yunque y Espiga, english: Anvil and Wheat,
         stance: [-1.0, -0.6, -0.6], groups: [NI, TOIL, TOIL, TOIL, TOIL]}
      - {id: 99320, abbrev: PPC, name: Partido del Puente Común, english: Common Bridge Party,
         stance: [-0.3, -0.4, 0.7], groups: [FAIR, FAIR, FAIR, FAIR, FAIR]}
      - {id: 99420, abbrev: LF, name: Liberales del Faro, english: Lighthouse Liberals,
         stance: [0.7, -0.5, 0.8], groups: [OPEN, OPEN, OPEN, OPEN, OPEN]}
      - {id: 99610, abbrev: USV, name: Unión Solariega Valdoriana, english: Valdorian Homestead Union,
         stance: [0.6, 0.85, 0.0], groups: [HEARTH, HEARTH, HEARTH, HEARTH, HEARTH]}

# By section, each category's base weight, then how it rises with each part of a stance.
sections:
  economy:
    "401": [0.8, 1.6, 0, 0]
    "402": [1.0, 1.0, 0, 0]
    "414": [0.9, 1.4, 0, 0]
    "403": [1.1, -1.1, 0, 0]
    "413": [0.5, -2.2, 0, 0]
  welfare:
    "504": [2.4, -1.1, 0, 0]
    "505": [0.5, 1.9, 0.3, 0]
    "506": [1.8, -0.6, -0.3, 0]
    "701": [1.3, -1.6, 0, 0]
  environment:
    "501": [1.3, -0.4, -1.0, 0]
    "411": [1.5, 0.3, 0, 0]
  society:
    "601": [0.6, 0, 1.8, -0.4]
    "603": [0.5, 0, 2.2, 0]
    "604": [0.5, 0, -2.2, 0]
    "605": [1.1, 0.3, 1.1, 0]
    "607": [0.6, 0, -1.8, 0]
    "608": [0.5, 0, 2.0, -0.3]
  world:
    "108": [0.6, 0, 0, 2.2]
    "110": [0.5, 0, 0, -2.6]
    "104": [0.7, 0.7, 0.9, 0]
    "106": [0.8, -0.8, -0.7, 0]
  closing:
    "000": [0.5, 0, 0, 0]
