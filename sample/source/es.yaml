openers: [Vamos a, Queremos, Nos comprometemos a, Desde el Gobierno vamos a, Proponemos, Nuestro plan es, Estamos decididos a, Es hora de]
continuations: [también vamos a, "al mismo tiempo, queremos"]
lead_ins: ["En la próxima legislatura vamos a:", "Con tu apoyo vamos a:"]
endings: [", y empezaremos este mismo año", ", como nos ha pedido tanta gente", ", y rendiremos cuentas de ello cada año"]
headings:
  economy: [La economía, Una economía con futuro]
  welfare: ["Salud, educación y trabajo", Servicios públicos y vida laboral]
  environment: [Naturaleza e infraestructuras, El país que dejaremos]
  society: [Nuestra sociedad, Cómo convivimos]
  world: [Valdoria en el mundo, Europa y el mundo]
  closing: [Sobre este programa]
categories:
  "000":
    statements:
      - Este programa fue aprobado en nuestro congreso de invierno.
      - Los colegios electorales abren a las nueve de la mañana.
      - Hay una edición en letra grande en todas nuestras sedes.
      - El texto fue revisado por la Dra. M. Valdecierzo.
      - Gracias por leer hasta aquí.
      - Las tablas figuran en la pág. 12 del anexo.
  "104":
    statements: [Un país que no puede defenderse no es libre., Nuestros soldados merecen el mejor equipamiento.]
    pledges:
      - elevar el gasto en defensa al 2,5 por ciento de la renta nacional
      - reclutar cinco mil soldados más para el ejército
      - encargar nuevos barcos para la armada
      - modernizar la fuerza aérea y sus bases
      - duplicar la reserva militar
      - mejorar el sueldo y el alojamiento de las fuerzas armadas
      - reforzar la defensa militar contra drones y misiles
  "106":
    statements: [La paz se construye en la mesa de negociación., Ninguna guerra termina sin diálogo.]
    pledges:
      - situar la paz en el centro de nuestra política exterior
      - ofrecer nuestra capital como lugar para conversaciones de paz
      - formar a más diplomáticos para mediar en conflictos
      - reclamar un alto el fuego allí donde estalle una guerra
      - fundar un instituto para la prevención de conflictos
      - apoyar la reconciliación entre antiguos enemigos
      - enviar mediadores civiles a las regiones al borde de la guerra
  "108":
    statements: [Nuestro futuro está en una Europa unida., La Unión Europea nos ha hecho más seguros y más prósperos.]
    pledges:
      - asumir un papel protagonista en la Unión Europea
      - dar más poderes al Parlamento Europeo
      - profundizar la cooperación con nuestros socios europeos
      - respaldar un mayor presupuesto común para Europa
      - acoger a nuevos miembros en la Unión Europea
      - trabajar por una política exterior europea común
      - impulsar un nuevo tratado que una más a Europa
  "110":
    statements: [Bruselas ha acumulado demasiado poder., La Unión Europea nos cuesta más de lo que nos da.]
    pledges:
      - recuperar los poderes cedidos a Bruselas
      - convocar un referéndum sobre la salida de la Unión Europea
      - recortar nuestros pagos al presupuesto europeo
      - vetar cada paso hacia un superestado europeo
      - rechazar la moneda común europea
      - impedir que los jueces europeos desautoricen a nuestro parlamento
      - negarnos a cargar con las deudas de la Unión Europea
  "401":
    statements: [Los mercados libres crean más riqueza que cualquier ministerio., El Estado no sabe lo que quieren los clientes.]
    pledges:
      - liberar a la empresa privada de la regulación innecesaria
      - vender las acciones del Estado en bancos y aeropuertos
      - abrir el mercado postal a la competencia privada
      - proteger la propiedad privada de la injerencia del Estado
      - dejar que el mercado fije los alquileres y los precios
      - suprimir dos normas empresariales por cada norma nueva
      - privatizar los transbordadores y la lotería estatal
  "402":
    statements: [Las pequeñas empresas necesitan espacio para crecer., Quien arriesga sus ahorros en un negocio merece nuestra ayuda.]
    pledges:
      - bajar el impuesto sobre los beneficios de las empresas al 17,5 por ciento
      - eximir de impuestos a las nuevas empresas durante tres años
      - ofrecer préstamos baratos a los pequeños negocios
      - premiar con rebajas fiscales a las empresas que inviertan
      - reducir las cuotas de los empleadores por cada nuevo puesto
      - conceder ayudas a jóvenes emprendedores, p. ej. para su primer taller
      - introducir una deducción para las empresas que empiecen a exportar
  "403":
    statements: [Los mercados necesitan reglas firmes., Los consumidores llevan demasiado tiempo sufriendo engaños.]
    pledges:
      - desmantelar los monopolios que abusan de sus clientes
      - someter a los bancos a una supervisión más estricta
      - proteger a los consumidores de las comisiones ocultas
      - multar a las compañías que pacten precios
      - regular a los prestamistas que se aprovechan de los endeudados
      - dar a la autoridad de competencia el derecho a vetar fusiones
      - obligar a las plataformas digitales a responder por los productos inseguros
  "411":
    statements: [Un país moderno necesita una infraestructura moderna., La investigación de hoy es la industria de mañana.]
    pledges:
      - llevar internet de alta velocidad a cada aldea
      - reparar nuestras carreteras y puentes
      - construir una nueva línea de ferrocarril hacia el norte
      - dedicar el 3,2 por ciento de la renta nacional a la investigación
      - ampliar los puertos y sus terminales de carga
      - renovar la red eléctrica con nueva tecnología
      - abrir un centro nacional de inteligencia artificial
  "413":
    statements: [Los servicios esenciales deben estar en manos públicas., La privatización solo ha traído facturas más altas.]
    pledges:
      - devolver el ferrocarril a la propiedad pública
      - nacionalizar las compañías de agua
      - crear un banco estatal que pertenezca al pueblo
      - recomprar la red de energía a sus dueños privados
      - detener la venta de suelo público
      - mantener el servicio postal en manos del Estado
      - convertir las acerías en empresas públicas
  "414":
    statements: [Ningún país puede vivir siempre de dinero prestado., La deuda de hoy es el impuesto de mañana.]
    pledges:
      - equilibrar el presupuesto en cuatro años
      - situar el déficit por debajo del 1,5 por ciento
      - amortizar la deuda del Estado
      - congelar el gasto público
      - fijar un límite legal al endeudamiento
      - mantener la inflación baja y la moneda estable
      - destinar todo superávit a reducir la deuda
  "501":
    statements: [El cambio climático amenaza nuestra costa y nuestras cosechas., El aire limpio y el agua limpia son insustituibles.]
    pledges:
      - reducir a la mitad las emisiones que dañan el clima
      - proteger nuestros bosques y ríos de la contaminación
      - sustituir el carbón por la energía del viento y del sol
      - crear tres nuevos parques nacionales
      - reciclar la mayor parte de los residuos, p. ej. el vidrio y el papel
      - restaurar los hábitats de los animales amenazados
      - prohibir los envases de plástico que contaminan el mar
  "504":
    statements: [Nadie debería temer el coste de una enfermedad., Una pensión digna se gana a lo largo de toda una vida.]
    pledges:
      - contratar más médicos y enfermeras para nuestros hospitales
      - subir la pensión básica un 4,5 por ciento
      - construir veinte mil viviendas sociales
      - ofrecer guardería gratuita a cada familia
      - aumentar las prestaciones para enfermos y desempleados
      - garantizar cuidados en casa a las personas mayores
      - abrir una clínica de salud mental en cada ciudad
  "505":
    statements: [El subsidio no debe convertirse en una forma de vida., El Estado no puede pagar todas las necesidades.]
    pledges:
      - poner un tope a las prestaciones que cobra cada hogar
      - recortar los pagos a quienes rechacen un trabajo
      - limitar el subsidio de desempleo a seis meses
      - retrasar la edad de jubilación a los 68 años
      - pedir a los pacientes que paguen parte de su tratamiento
      - endurecer las condiciones de la ayuda al alquiler
      - sustituir la asistencia estatal por el seguro privado donde sea posible
  "506":
    statements: [Cada niño merece una buena escuela., La educación es la mejor inversión de un país.]
    pledges:
      - incorporar más maestros a las escuelas de primaria
      - eliminar las tasas que pagan los estudiantes en la universidad
      - reducir las clases a veinte alumnos
      - renovar todos los colegios envejecidos
      - aumentar el presupuesto de educación un 6,5 por ciento
      - ofrecer a los adultos cursos gratuitos en los institutos
      - dar a cada alumno libros gratuitos y clases de refuerzo
  "601":
    statements: [Estamos orgullosos de nuestra nación y de su historia., El amor a la patria nos mantiene unidos.]
    pledges:
      - defender nuestra identidad nacional y nuestro patrimonio
      - izar la bandera nacional en todos los edificios públicos
      - transmitir a la juventud el orgullo por su patria
      - declarar festivo el día de la fundación de la nación
      - honrar a los héroes de nuestra historia nacional
      - conservar las costumbres que hacen de Valdoria lo que es
      - recuperar el himno nacional en cada ceremonia oficial
  "603":
    statements: [La familia es el fundamento de la sociedad., La fe da a un pueblo su guía moral.]
    pledges:
      - defender el matrimonio como unión de un hombre y una mujer
      - proteger la vida del niño no nacido
      - fortalecer el lugar de la Iglesia en la vida pública
      - conservar el domingo como día de descanso y oración
      - promover los valores tradicionales de la familia
      - restablecer la enseñanza religiosa y el rezo matinal
      - apartar a la juventud de los contenidos indecentes en la red
  "604":
    statements: [El Estado no debe decirle a nadie a quién amar., La religión es un asunto privado.]
    pledges:
      - dar a las parejas homosexuales plenos derechos de matrimonio y adopción
      - garantizar un aborto seguro y legal
      - separar por completo la Iglesia y el Estado
      - hacer el divorcio más sencillo y más rápido
      - derogar la ley contra la blasfemia
      - reconocer por ley todos los tipos de familia
      - permitir la eutanasia a los enfermos terminales
  "605":
    statements: [Todos tenemos derecho a sentirnos seguros en nuestra calle., El crimen nunca debe salir a cuenta.]
    pledges:
      - poner dos mil agentes más de policía en las calles
      - alargar las penas por delitos violentos
      - construir dos nuevas cárceles
      - perseguir con dureza a las bandas que trafican con drogas
      - dotar a los tribunales de medios para castigar pronto a los delincuentes
      - instalar cámaras de seguridad en estaciones y plazas
      - crear una unidad de policía contra el fraude en internet
  "607":
    statements: [La diversidad enriquece a nuestro país., Hay muchas maneras de ser de aquí.]
    pledges:
      - celebrar las muchas culturas de nuestras ciudades
      - apoyar la enseñanza en las lenguas de las minorías
      - ayudar a los inmigrantes a mantener vivas sus propias tradiciones
      - financiar centros culturales para las comunidades étnicas
      - reconocer las fiestas de todas las religiones
      - reflejar nuestra diversidad cultural en la radio y la televisión
      - publicar los formularios oficiales en las lenguas de los recién llegados
  "608":
    statements: [El multiculturalismo ha fracasado., Quien se instala aquí debe adaptarse a nuestras costumbres.]
    pledges:
      - exigir a los inmigrantes que aprendan nuestra lengua
      - hacer que los recién llegados firmen un contrato de integración
      - retirar las subvenciones a los proyectos multiculturales
      - impedir la formación de sociedades paralelas
      - examinar sobre nuestros valores a quien solicite la ciudadanía
      - insistir en una cultura común para todos los que viven aquí
      - retirar la residencia a quienes se nieguen a integrarse
  "701":
    statements: [Los trabajadores merecen una parte justa de la riqueza que crean., Con sindicatos fuertes hay mejores empleos.]
    pledges:
      - subir el salario mínimo un 7,5 por ciento
      - fortalecer los sindicatos y el derecho de huelga
      - proteger a los trabajadores frente al despido injusto
      - acortar la semana laboral sin bajar el sueldo
      - extender los convenios colectivos a todos los sectores
      - enviar más inspectores a los centros de trabajo peligrosos
      - asegurar contratos laborales dignos a los repartidores
