# A pledge completes an opener, a continuation or a lead-in. A statement stands alone.
openers: [We will, We want to, We promise to, "In government, we will", We intend to, Our plan is to, We are determined to, It is time to]
continuations: [we will also, "at the same time, we will"]
lead_ins: ["In the next parliament we will:", "With your support we will:"]
endings: [", starting this year", ", as so many people have asked us to", ", and we will report on progress every year"]
headings:
  economy: [The economy, An economy that works]
  welfare: ["Health, schools and work", Public services and working life]
  environment: [Nature and infrastructure, The country we leave behind]
  society: [Our society, How we live together]
  world: [Alderland in the world, Europe and beyond]
  closing: [About this manifesto]
categories:
  "000":
    statements:
      - This manifesto was adopted at our spring conference.
      - Polling stations are open from 7 a.m. until late in the evening.
      - A large-print edition is available from any branch office.
      - The text was edited by Dr. E. Marlwick.
      - Thank you for reading this far.
      - The tables are printed on p. 12 of the appendix.
  "104":
    statements: [A country that cannot defend itself is not free., Our soldiers deserve the best equipment we can give them.]
    pledges:
      - raise defence spending to 2.5 per cent of national income
      - recruit five thousand more soldiers for the army
      - order new ships for the navy
      - modernise the air force and its bases
      - double the size of the military reserve
      - improve pay and housing for the armed forces
      - build up our military defences against drones and missiles
  "106":
    statements: [Peace is made at the negotiating table., No war has ever ended without talks.]
    pledges:
      - put peace at the centre of our foreign policy
      - offer our capital as a place for peace talks
      - train more diplomats to mediate in conflicts abroad
      - press for a ceasefire wherever war breaks out
      - found an institute for the prevention of conflict
      - support reconciliation between former enemies
      - send civilian mediators to regions on the brink of war
  "108":
    statements: [Our future lies in a united Europe., Membership of the European Union has made us safer and richer.]
    pledges:
      - take a leading role in the European Union
      - give the European Parliament more powers
      - deepen cooperation with our European partners
      - back a larger common budget for Europe
      - welcome new members into the European Union
      - work for a common European foreign policy
      - campaign for a new treaty that binds Europe closer together
  "110":
    statements: [Brussels has taken too much power., The European Union costs us more than it gives back.]
    pledges:
      - bring powers back from Brussels
      - hold a referendum on leaving the European Union
      - cut our payments to the European budget
      - veto every step towards a European superstate
      - reject the common European currency
      - stop European judges from overruling our parliament
      - refuse any share in the debts of the European Union
  "401":
    statements: [Free markets create more wealth than any ministry., The state is a poor judge of what customers want.]
    pledges:
      - free private enterprise from needless regulation
      - sell the state's shares in banks and airports
      - open the postal market to private competition
      - protect private property from state interference
      - let the market set rents and prices
      - abolish two business rules for every new one
      - privatise the ferries and the state lottery
  "402":
    statements: [Small businesses need room to grow., Those who risk their savings on a new firm deserve our help.]
    pledges:
      - cut the tax on company profits to 17.5 per cent
      - give new firms three years free of tax
      - offer cheap loans to small businesses
      - reward companies that invest with tax relief
      - lower the charges that employers pay on each new job
      - provide grants for young entrepreneurs, e.g. for a first workshop
      - introduce a tax credit for firms that start to export
  "403":
    statements: [Markets need firm rules., Consumers have been cheated for too long.]
    pledges:
      - break up monopolies that overcharge their customers
      - place the banks under stricter supervision
      - protect consumers from hidden fees
      - fine companies that fix prices
      - regulate lenders who prey on people in debt
      - give the competition authority the right to block mergers
      - make online platforms answer for unsafe goods
  "411":
    statements: [A modern country needs modern infrastructure., Research today means industry tomorrow.]
    pledges:
      - bring fast internet to every village
      - repair our roads and bridges
      - build a new railway line to the north
      - spend 3.2 per cent of national income on research
      - expand the ports and their freight terminals
      - upgrade the electricity grid with new technology
      - open a national centre for artificial intelligence
  "413":
    statements: [Essential services belong in public hands., Privatisation has failed the people who pay the bills.]
    pledges:
      - return the railways to public ownership
      - nationalise the water companies
      - create a state bank owned by the people
      - buy back the energy network from its private owners
      - halt the sale of public land
      - keep the postal service in state hands
      - take the steelworks into public ownership
  "414":
    statements: [No country can live on borrowed money for ever., Today's debt is tomorrow's tax.]
    pledges:
      - balance the budget within four years
      - bring the deficit below 1.5 per cent
      - pay down the national debt
      - freeze government spending
      - set a legal limit on public borrowing
      - keep inflation low and the currency stable
      - use every surplus to reduce the debt
  "501":
    statements: [Climate change threatens our coast and our harvests., Clean air and clean water cannot be replaced.]
    pledges:
      - halve the emissions that damage the climate
      - protect our forests and rivers from pollution
      - replace coal with wind and solar energy
      - create three new national parks
      - recycle most of our waste, e.g. glass and paper
      - restore the habitats of endangered animals
      - ban the plastic packaging that pollutes the sea
  "504":
    statements: [Nobody should fear the cost of falling ill., A decent pension is earned over a lifetime.]
    pledges:
      - hire more doctors and nurses for our hospitals
      - raise the basic pension by 4.5 per cent
      - build twenty thousand social homes
      - provide free childcare for every family
      - increase benefits for people who are sick or unemployed
      - guarantee care at home for older people
      - open a mental health clinic in every town
  "505":
    statements: [Welfare must not become a way of life., The state cannot pay for every need.]
    pledges:
      - cap the benefits that one household can claim
      - cut payments to those who refuse work
      - limit unemployment benefit to six months
      - raise the pension age to 68
      - ask patients to pay part of the cost of treatment
      - tighten the tests for housing benefit
      - replace state welfare with private insurance where we can
  "506":
    statements: [Every child deserves a good school., Education is the best investment a country can make.]
    pledges:
      - employ more teachers in primary schools
      - abolish fees for university students
      - reduce classes to twenty pupils
      - renovate every ageing school building
      - increase the education budget by 6.5 per cent
      - offer adults free courses at local colleges
      - give each pupil free books and extra tutoring
  "601":
    statements: [We are proud of our nation and its history., Love of country is what holds us together.]
    pledges:
      - defend our national identity and heritage
      - fly the national flag on all public buildings
      - teach the young to take pride in their homeland
      - make the founding of the nation a public holiday
      - honour the heroes of our national history
      - preserve the customs that make Alderland what it is
      - restore the national anthem to every official ceremony
  "603":
    statements: [The family is the foundation of society., Faith gives a people its moral compass.]
    pledges:
      - uphold marriage as the union of a man and a woman
      - protect the life of the unborn child
      - strengthen the place of the church in public life
      - keep Sunday as a day of rest and worship
      - promote traditional family values
      - bring back religious instruction and morning prayer
      - shield the young from indecent material online
  "604":
    statements: [The state has no business telling people whom to love., Religion is a private matter.]
    pledges:
      - give same-sex couples full rights to marriage and adoption
      - guarantee safe and legal abortion
      - separate church and state completely
      - make divorce simpler and quicker
      - repeal the law against blasphemy
      - recognise every kind of family in law
      - allow assisted dying for the terminally ill
  "605":
    statements: [People have a right to feel safe on their own street., Crime must never pay.]
    pledges:
      - put two thousand more police officers on the streets
      - lengthen sentences for violent crime
      - build two new prisons
      - crack down on drug gangs
      - give the courts the means to punish offenders quickly
      - install security cameras at stations and in town centres
      - set up a police unit against online fraud
  "607":
    statements: [Diversity makes our country richer., There is more than one way to belong here.]
    pledges:
      - celebrate the many cultures of our cities
      - support teaching in minority languages
      - help immigrants to keep their own traditions alive
      - fund cultural centres for ethnic communities
      - recognise the festivals of all religions
      - reflect our cultural diversity on radio and television
      - publish official forms in the languages of our newest communities
  "608":
    statements: [Multiculturalism has failed., Those who settle here must adapt to our ways.]
    pledges:
      - require immigrants to learn our language
      - make newcomers sign an integration contract
      - end subsidies for multicultural projects
      - prevent the growth of parallel societies
      - test every applicant for citizenship on our values
      - insist on one common culture for all who live here
      - withdraw residence permits from those who refuse to integrate
  "701":
    statements: [Workers deserve a fair share of the wealth they create., Strong unions mean better jobs.]
    pledges:
      - raise the minimum wage by 7.5 per cent
      - strengthen trade unions and the right to strike
      - protect workers from unfair dismissal
      - shorten the working week with no loss of pay
      - extend collective agreements to every industry
      - send more inspectors into dangerous workplaces
      - give delivery riders proper employment contracts
