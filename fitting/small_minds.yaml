# Small minds for fitting and checking `ask`. All of it is model-written and model-labelled; the people are made up.
# A line is "DAY text" or "DAY @speaker text". A question gives words that its answer must hold, or nothing if
# memory cannot answer it. Other kinds than a plain fact give the fields of a data set's question.
five lines:
  lines:
    - 2024-01-05 My cat is called Miso.
    - 2024-01-09 I work as a nurse at St Mary's.
    - 2024-02-11 The spare key is under the blue flowerpot.
    - 2024-03-02 My brother Tom is getting married in September.
    - 2024-03-20 I bought a second-hand Honda for 4,000 euros.
  questions:
    What is my cat's name?: Miso
    what's my cat called: Miso
    Do I have any pets?: Miso
    What is my job?: nurse
    Where do I work?: Mary
    What do I do for a living?: nurse
    Where is the spare key?: flowerpot
    where did I leave the key: flowerpot
    Who is getting married?: Tom
    When is Tom's wedding?: September
    What is my brother's name?: Tom
    What car do I drive?: Honda
    How much did the Honda cost?: 4,000
    When did I buy the Honda?: 20 March
    What is my dog's name?:
    What is my sister's name?:
    What is my blood type?:
    Where is my passport?:
    Where did I go to school?:
    When is my birthday?:
    Where does Tom work?:
    What is the capital of France?:
    What colour is my bike?:
    When did I buy a laptop?:
    Who is my doctor?:
    What is my favourite film?:
    How old is my cat?:
    Where does Tom live?:
    What does Miso eat?:
    Who is Tom marrying?:
    What colour is the Honda?:
diary:
  lines:
    - 2023-03-01 Rained all day. Stayed in and finished reading Middlemarch, which took me two months.
    - 2023-03-04 Dinner at Priya's. She made a lamb biryani and told us she is moving to Edinburgh.
    - 2023-03-09 Twisted my ankle on the stairs at work. The doctor says no running for three weeks.
    - 2023-03-15 Mum phoned. Dad's hip operation is on 12 April.
    - 2023-03-22 Planted tomatoes and basil on the balcony.
    - 2023-04-02 First run since the ankle. 5k in 31 minutes, slow but happy.
    - 2023-04-12 Dad's operation went well. He was joking with the nurses by evening.
    - 2023-04-20 Argued with Leon about the budget. I think he is wrong to cut the training money.
    - 2023-05-01 Took the train to Whitby with Priya. Fish and chips on the pier, and a seagull stole half.
    - 2023-05-14 Started Portuguese lessons with a tutor called Inês, Tuesdays at 7pm.
    - 2023-05-28 The boiler broke again. The plumber charged £140.
    - 2023-06-10 Got promoted to team lead! Celebrated with cheap prosecco.
  questions:
    What book did I finish?: Middlemarch
    What was I reading in March?: Middlemarch
    How long did Middlemarch take me?: two months
    Where is Priya moving?: Edinburgh
    What did Priya cook?: biryani
    How did I hurt my ankle?: stairs
    What did the doctor say?: three weeks
    When was Dad's operation?: 12 April
    How did my father's surgery go?: went well
    What am I growing on the balcony?: tomatoes
    What was my 5k time?: 31 minutes
    What did Leon and I disagree about?: budget
    Who did I go to Whitby with?: Priya
    What language am I learning?: Portuguese
    Who is my tutor?: Inês
    What time are my Portuguese lessons?: 7pm
    How much did I pay the plumber?: "140"
    When did I get promoted?: 10 June
    What went wrong with the boiler?: broke
    What did I do on 1 May?: Whitby
    What did Leon cook?:
    When was Mum's operation?:
    Where is Leon moving?:
    When did I break my arm?:
    How much did the electrician charge?:
    Who is my Spanish teacher?:
    When did I go to Paris?:
    What film did I watch?:
    What is my salary?:
    What instrument do I play?:
    When did I get fired?:
    What did I do on 5 May?:
    Where does Priya work?:
    Where does Leon live?:
    What car does Dad drive?:
    Who wrote Middlemarch?:
notes:
  lines:
    - 2024-02-01 wifi password is tangerine77
    - 2024-02-03 dentist appt moved to 14 March, 9:30
    - 2024-02-04 lent Oskar my drill
    - 2024-02-10 car insurance renews in November, policy no. AX-5521
    - 2024-02-12 Nadia likes dark chocolate and hates lilies
    - 2024-02-20 parked on level 3, row F
    - 2024-02-25 shoe size for Ella is 31 now
    - 2024-03-01 bins go out on Thursdays
  questions:
    What's the wifi password?: tangerine77
    wifi password?: tangerine77
    When is the dentist?: 14 March
    What time is my dentist appointment?: "9:30"
    Who has my drill?: Oskar
    Who borrowed the drill?: Oskar
    What did I lend Oskar?: drill
    What's my insurance policy number?: AX-5521
    When does the car insurance renew?: November
    What does Nadia like?: chocolate
    Which flowers should I not buy for Nadia?: lilies
    Where did I park?: level 3
    What size shoes does Ella wear?: "31"
    Which day is bin day?: Thursdays
    What's my email password?:
    Who has my ladder?:
    What does Oskar like?:
    What is Nadia's shoe size?:
    When is my haircut?:
    What's my passport number?:
    When does my gym membership renew?:
    What is Ella's favourite colour?:
    Where does Nadia live?:
    Where does Oskar work?:
    When is Ella's birthday?:
    What does Nadia do?:
agent:
  lines:
    - 2024-05-02 We use pnpm in this repo, never npm.
    - 2024-05-02 The staging database runs Postgres 15 on port 5433.
    - 2024-05-03 Why does the build fail with a heap error?
    - 2024-05-03 @assistant The bundler runs out of memory. Set NODE_OPTIONS=--max-old-space-size=4096 and it passes.
    - 2024-05-06 We decided to drop Redux because the state is small. Zustand replaces it.
    - 2024-05-07 Deploys go out on Wednesdays after Keiko signs off.
    - 2024-05-08 Can you recommend a charting library?
    - 2024-05-08 @assistant I recommend uPlot, as it is small and fast.
    - 2024-05-09 I prefer tabs over spaces.
    - 2024-05-10 Is the production database backed up?
  questions:
    Which package manager do we use?: pnpm
    What port is the staging database on?: "5433"
    Which version of Postgres do we run?: "15"
    How did we fix the heap error?: NODE_OPTIONS
    Why did we drop Redux?: state is small
    What replaced Redux?: Zustand
    Who signs off deploys?: Keiko
    When do we deploy?: Wednesdays
    What charting library did you recommend?: uPlot
    Do I prefer tabs or spaces?: tabs
    What port is Redis on?:
    Why did we drop Angular?:
    Which test framework do we use?:
    Who is on call?:
    What is the API key?:
    Is the production database backed up?:
    Which cloud provider do we use?:
    Where is Keiko based?:
    What is the staging database password?:
friends:
  lines:
    - 2023-09-01 @Ines I finally passed my driving test, third try!
    - 2023-09-01 @Jonas Congratulations! I'm still taking the bus everywhere.
    - 2023-09-08 @Ines How was your weekend?
    - 2023-09-08 @Jonas Great, I went sailing on Lake Constance with my uncle.
    - 2023-09-20 @Ines We adopted a greyhound yesterday. Her name is Pepper.
    - 2023-09-20 @Jonas Lovely! I'm allergic to dogs, sadly.
    - 2023-10-02 @Ines What are you studying these days?
    - 2023-10-02 @Jonas Marine biology, in Kiel.
    - 2023-10-15 @Ines My bakery opens next month. I'm terrified.
  questions:
    When did Ines pass her driving test?: 1 September
    Where did Jonas go sailing?: Constance
    Who did Jonas sail with?: uncle
    What is the name of Ines's dog?: Pepper
    When did Ines adopt a greyhound?: 19 September
    What is Jonas allergic to?: dogs
    What does Jonas study?: Marine biology
    Who is opening a bakery?: Ines
    How does Ines feel about the bakery?: terrified
    How does Jonas get around?: bus
    When did Jonas pass his driving test?:
    Where did Ines go sailing?:
    What is Ines allergic to?:
    When does Jonas's bakery open?:
    What is the name of Jonas's greyhound?:
    Where did Carla go on holiday?:
    What music does Ines like?:
    What is Jonas's phone number?:
family:
  lines:
    - 2022-01-10 My daughter Lily turned six today. We had a dinosaur cake.
    - 2022-02-14 My wife gave me a record player.
    - 2022-03-03 I take 20 mg of atorvastatin every night.
    - 2022-04-18 We flew to Lisbon for Easter and stayed in Alfama.
    - 2022-05-30 I quit smoking a week ago and I'm unbearable.
    - 2022-07-07 Our rent went up to 1,250 a month.
    - 2022-08-19 Lily lost her first tooth.
    - 2022-09-05 I was born in Cork but grew up in Bristol.
    - 2022-10-22 Saw Radiohead's drummer in the supermarket.
    - 2022-11-11 I can't stand coriander.
    - 2022-12-01 My favourite album is Blue by Joni Mitchell.
  questions:
    How old is Lily?: six
    What is my daughter called?: Lily
    Do I have children?: Lily
    What present did I get from my wife?: record player
    What medication am I on?: atorvastatin
    What dose of atorvastatin do I take?: 20 mg
    Where did we go for Easter?: Lisbon
    Have I been to Portugal?: Lisbon
    When did I stop smoking?: May
    How much is the rent?: 1,250
    Where was I born?: Cork
    Where did I grow up?: Bristol
    Do I like coriander?: can't stand
    What's my favorite album?: Blue
    When did Lily lose a tooth?: 19 August
    How old is my son?:
    What did my husband give me?:
    Where did we go for Christmas?:
    When did I quit drinking?:
    How much is the mortgage?:
    Where was my wife born?:
    What's my favourite book?:
    Do I like mushrooms?:
    Have I been to Japan?:
    What school does Lily go to?:
    What is Lily allergic to?:
    Where does my wife work?:
    What sport does Lily play?:
chinese:
  lines:
    - 2023-04-01 我对花生过敏。
    - 2023-04-03 昨天和小王去爬了香山，累坏了。
    - 2023-04-10 我的猫叫豆豆，今年三岁。
    - 2023-04-18 今天买了一台新电脑，花了六千块。
    - 2023-04-25 妈妈下个月要来北京看我。
    - 2023-05-02 最近在读《三体》，非常好看。
    - 2023-05-06 我在一家银行工作。
  questions:
    我对什么过敏？: 花生
    我什么时候去爬香山的？: 2 April
    我和谁去爬山了？: 小王
    我的猫叫什么名字？: 豆豆
    豆豆几岁了？: 三岁
    新电脑花了多少钱？: 六千
    我最近在读什么书？: 三体
    我在哪里工作？: 银行
    我4月18日做了什么？: 电脑
    我的狗叫什么名字？:
    我的血型是什么？:
    我什么时候去的上海？:
    爸爸在哪里工作？:
    新手机花了多少钱？:
    我最喜欢的电影是什么？:
european:
  lines:
    - 2023-06-01 Mein Hund heißt Bruno und ist sieben Jahre alt.
    - 2023-06-05 Gestern habe ich ein neues Fahrrad gekauft.
    - 2023-06-09 Meine Schwester wohnt in Hamburg.
    - 2023-06-12 Ayer fui al médico porque me dolía la espalda.
    - 2023-06-15 Mi hermano trabaja en un banco de Sevilla.
    - 2023-06-20 J'ai laissé les clés dans le tiroir de la cuisine.
  questions:
    Wie heißt mein Hund?: Bruno
    Wann habe ich das Fahrrad gekauft?: 4 June
    Wo wohnt meine Schwester?: Hamburg
    ¿Cuándo fui al médico?: 11 June
    ¿Dónde trabaja mi hermano?: Sevilla
    Où sont les clés ?: tiroir
    Wie heißt meine Katze?:
    Wo wohnt mein Bruder?:
    Wann habe ich das Auto gekauft?:
    ¿Dónde trabaja mi madre?:
    ¿Cuál es mi color favorito?:
    Où est mon passeport ?:
student:
  lines:
    - 2024-09-02 Moved into the flat on Garnet Street with Yusuf and Bea.
    - 2024-09-16 My thesis supervisor is Dr Halloran. She wants a draft by 1 December.
    - 2024-09-30 Failed the statistics midterm, 41 out of 100.
    - 2024-10-05 Joined the university choir, I sing tenor.
    - 2024-10-12 Yusuf owes me 35 pounds for the electricity.
    - 2024-10-20 My bike was stolen from outside the library.
    - 2024-11-01 Started weekend shifts at a bookshop, 12 pounds an hour.
    - 2024-11-09 Bea is vegan so I made a chickpea curry.
    - 2024-11-15 Grandma sent me a knitted scarf.
  questions:
    Who are my flatmates?: Yusuf
    Which street is the flat on?: Garnet
    Who supervises my thesis?: Halloran
    When is the thesis draft due?: 1 December
    What did I get in the statistics exam?: "41"
    What do I sing?: tenor
    Who owes me money?: Yusuf
    how much does yusuf owe me: "35"
    What happened to my bike?: stolen
    How much does the bookshop pay?: 12 pounds
    Does Bea eat meat?: vegan
    What did I cook for Bea?: curry
    What did my grandmother send?: scarf
    When did I join the choir?: 5 October
    What did I get in the chemistry exam?:
    How much does Bea owe me?:
    What happened to my laptop?:
    What did Grandpa send?:
    When did I join the rowing club?:
    Where is Yusuf from?:
    What is Dr Halloran's email address?:
    who is my landlord:
    What does Bea study?:
    What brand is my bike?:
    Where did I go on holiday?:
    Where does Yusuf work?:
    Where does Grandma live?:
    Does Bea have a boyfriend?:
retired:
  lines:
    - 2021-04-02 Blood pressure this morning was 138 over 85.
    - 2021-04-10 The roses have black spot again. Sprayed them with neem oil.
    - 2021-05-06 Walter from next door fixed the gate for nothing.
    - 2021-05-21 My granddaughter Isla has a place at Durham to read law.
    - 2021-06-03 Sold the caravan to a couple from Hull for 3,200.
    - 2021-06-18 Bridge club has moved to Monday afternoons at the church hall.
    - 2021-07-01 Cataract surgery on the left eye. Everything looks so blue!
    - 2021-07-25 Our fiftieth anniversary. Jean and I went back to the hotel in Tenby.
    - 2021-08-09 The safe combination is 22-41-7.
  questions:
    What was my blood pressure?: "138"
    What is wrong with the roses?: black spot
    How did I treat the roses?: neem
    Who repaired the gate?: Walter
    Who is my neighbour?: Walter
    What will Isla study?: law
    Which university is Isla going to?: Durham
    Who bought the caravan?: Hull
    How much did I get for the caravan?: 3,200
    Where does the bridge club meet?: church hall
    Which eye was operated on?: left
    Where did we spend our anniversary?: Tenby
    How do I open the safe?: 22-41-7
    What was my cholesterol?:
    What is wrong with the car?:
    Who repaired the roof?:
    How old is Walter?:
    When did I sell the boat?:
    Where does the chess club meet?:
    When was my knee surgery?:
    What is the alarm code?:
    When is Jean's birthday?:
    What is my grandson's name?:
    Who won the World Cup?:
    Where did Walter work?:
    What does Jean collect?:
    Where does Isla live?:
work log:
  lines:
    - 2023-01-09 Kickoff with Acme. Their contact is Ruth Abara and the budget is 80k.
    - 2023-01-17 Interviewed two designers. Offering the role to Mateo.
    - 2023-02-02 The launch slipped to April because legal hasn't approved the terms.
    - 2023-02-14 One-to-one with my manager Shreya. She thinks I should delegate more.
    - 2023-03-01 Outage from 14:00 to 15:20, caused by an expired certificate.
    - 2023-03-13 Booked flights to Berlin for the conference, staying at the Hotel Amano.
    - 2023-03-28 Churn fell to 3.1% this quarter.
    - 2023-04-04 Switched from coffee to green tea and I sleep better.
  questions:
    Who is our contact at Acme?: Ruth
    What is Acme's budget?: 80k
    Who did we hire?: Mateo
    Why was the launch delayed?: legal
    Who is my boss?: Shreya
    What feedback did Shreya give me?: delegate
    What caused the outage?: certificate
    Which hotel am I staying at in Berlin?: Amano
    Where is the conference?: Berlin
    What's our churn rate?: "3.1"
    What do I drink now?: green tea
    Why did I give up coffee?: sleep
    Who is our contact at Globex?:
    What is our revenue?:
    Why did Mateo resign?:
    Which hotel am I staying at in Madrid?:
    What caused the data breach?:
    When is the Christmas party?:
    What is Ruth's phone number?:
    How many holidays do I have left?:
    What did I have for lunch?:
    Where does Shreya live?:
    What does Mateo earn?:
    Is Ruth married?:
traveller:
  lines:
    - 2024-03-02 Landed in Osaka. The hostel is called Kiku and costs 3,000 yen a night.
    - 2024-03-04 Ate the best ramen of my life at a stall in Namba.
    - 2024-03-07 Left my camera on the train to Nara. Gutted.
    - 2024-03-09 The station found my camera! Picked it up in Kyoto.
    - 2024-03-12 Met a Danish architect named Freja, we hiked to a waterfall together.
    - 2024-03-15 My travel insurance is with Allianz.
    - 2024-03-18 Flight home is on 29 March from Haneda.
    - 2024-03-20 Bought a kitchen knife for my dad.
  questions:
    What was the hostel called?: Kiku
    How much was the hostel per night?: 3,000
    Where did I have ramen?: Namba
    Where did I lose my camera?: train
    Did I get my camera back?: found
    What is Freja's job?: architect
    Who did I go hiking with?: Freja
    Who is my travel insurer?: Allianz
    When do I fly home?: 29 March
    Which airport do I leave from?: Haneda
    What souvenir did I get for my father?: knife
    What did I buy for my mum?:
    Where did I lose my wallet?:
    How old is Freja?:
    Where did I have sushi?:
    Who is my health insurance with?:
    What is my seat number?:
    When did I visit Hiroshima?:
    What's the weather like tomorrow?:
    What is my bank PIN?:
three lines:
  lines:
    - 2025-01-03 My car is a green Skoda.
    - 2025-01-04 Hana's birthday is on 9 August.
    - 2025-01-05 I started learning the cello last month.
  questions:
    What colour is my car?: green
    what do i drive: Skoda
    When is Hana's birthday?: 9 August
    Whose birthday is in August?: Hana
    What instrument am I learning?: cello
    When did I start the cello?: December 2024
    When is my birthday?:
    When is Omar's birthday?:
    What colour is my house?:
    Where does Hana live?:
    Who is my cello teacher?:
    What did I eat for breakfast?:
journal:
  lines:
    - 2022-05-01 Slow Sunday. Repotted the fig tree and listened to the radio. In the evening Callum rang to say he and Niamh are expecting twins in the autumn.
    - 2022-05-09 Work was grim. They announced that the Leith office will close. I cycled home the long way to calm down, and got a puncture.
    - 2022-05-17 Saw the physio about my shoulder. She gave me three exercises and said to stop swimming for a month. It cost 55 pounds.
    - 2022-05-28 Finally painted the hallway. We picked a dark blue, which Rosa hates. Ordered pizza after.
    - 2022-06-06 Applied for a post at the botanic garden. The deadline was midnight and I sent it at ten to.
    - 2022-06-19 Rosa won the school poetry prize for a poem about a heron. I cried in the second row.
  questions:
    Who is expecting twins?: Callum
    Which office is closing?: Leith
    What did the physio tell me?: stop swimming
    How much did physio cost?: 55 pounds
    What colour did we paint the hallway?: dark blue
    What job did I apply for?: botanic garden
    What was Rosa's poem about?: heron
    When did Rosa win the prize?: 19 June
    Which plant did I repot?: fig
    When did I get a flat tyre?: 9 May
    What colour did we paint the kitchen?:
    What did the dentist tell me?:
    What are the twins' names?:
    Where does Callum work?:
    When did Rosa win the swimming gala?:
    Why did I sell the piano?:
    What book am I reading?:
chinese diary:
  lines:
    - 2023-06-01 今天和李娜去看了电影，看的是《流浪地球》。
    - 2023-06-04 我开始学游泳了，教练姓张。
    - 2023-06-09 房租涨到了四千五。
    - 2023-06-15 上周六去了杭州，在西湖边喝了龙井茶。
    - 2023-06-20 我最喜欢的菜是麻婆豆腐。
  questions:
    我和李娜看了什么电影？: 流浪地球
    我的游泳教练姓什么？: 张
    房租是多少？: 四千五
    我什么时候去的杭州？: 10 June
    我在西湖喝了什么？: 龙井
    你还记得我最喜欢吃什么菜吗？: 麻婆豆腐
    我什么时候去的苏州？:
    我的钢琴老师是谁？:
    我最喜欢的颜色是什么？:
    李娜住在哪里？:
changes at home:
  lines:
    - 2023-01-09 The alarm code is 2291.
    - 2023-01-15 Our cleaner is Dorota.
    - 2023-02-02 I take 20 mg of atorvastatin.
    - 2023-02-19 My favourite restaurant is Casa Lupe.
    - 2023-03-01 Nursery costs £640 a month.
    - 2023-03-12 Choir practice is on Mondays.
    - 2023-04-04 Petra's alarm code is 8080, for when I water her plants.
    - 2023-04-22 Our plumber is Hamid.
    - 2023-05-30 Changed the alarm to 7764 after the break-in next door.
    - 2023-06-14 Dorota has gone back to Poland. Beata does the cleaning from now on.
    - 2023-07-07 The doctor raised my statin to 40 mg.
    - 2023-08-20 Nursery fees went up to £705.
    - 2023-09-03 Choir has moved to Wednesdays.
    - 2023-10-11 My new favourite restaurant is Tamarind House.
    - 2023-11-02 The alarm code is now 1503.
  questions:
    What is the alarm code?: {answer: "1503", kind: current, outdated: [{answer: "2291"}, {answer: "7764"}]}
    Who is our cleaner?: {answer: Beata, kind: current, outdated: [{answer: Dorota}]}
    How much atorvastatin do I take?: {answer: 40 mg, kind: current, outdated: [{answer: 20 mg}]}
    What is my favourite restaurant?: {answer: Tamarind House, kind: current, outdated: [{answer: Casa Lupe}]}
    How much is nursery?: {answer: £705, kind: current, outdated: [{answer: £640}]}
    Which day is choir?: {answer: Wednesdays, kind: current, outdated: [{answer: Mondays}]}
    Who was our cleaner before Beata?: Dorota
    What was the original alarm code?: "2291"
    What did nursery use to cost?: £640
    What is Petra's alarm code?: "8080"
    Who is our plumber?: Hamid
    Who is our electrician?:
    What is Hamid's alarm code?:
    How much is the cleaner?:
    What is my favourite pub?:
changes at work:
  lines:
    - 2024-01-08 Ruth is my team lead.
    - 2024-01-10 My desk is on the third floor.
    - 2024-01-29 The VPN password is otter-lamp.
    - 2024-02-05 My salary is 48,000.
    - 2024-02-20 We deploy with Jenkins.
    - 2024-03-04 The launch is on 15 May.
    - 2024-03-18 My gym is Ironworks.
    - 2024-04-02 My phone is a Pixel 6.
    - 2024-04-15 The launch has slipped to 3 July.
    - 2024-05-06 I report to Emeka now.
    - 2024-05-21 The VPN password is maple-drum.
    - 2024-06-03 Got a raise, to 52,500.
    - 2024-06-10 We switched our deploys to Buildkite.
    - 2024-06-12 My desk is on the fifth floor.
    - 2024-06-14 Joined a new gym, Pulse.
    - 2024-06-15 Lena's phone is an iPhone 15.
  questions:
    Who is my team lead?: {answer: Emeka, kind: current, outdated: [{answer: Ruth}]}
    Who is my boss?: {answer: Emeka, kind: current, outdated: [{answer: Ruth}]}
    Where is my desk?: {answer: fifth floor, kind: current, outdated: [{answer: third floor}]}
    What's the VPN password?: {answer: maple-drum, kind: current, outdated: [{answer: otter-lamp}]}
    What is my salary?: {answer: "52,500", kind: current, outdated: [{answer: "48,000"}]}
    What do we deploy with?: {answer: Buildkite, kind: current, outdated: [{answer: Jenkins}]}
    When is the launch?: {answer: 3 July, kind: current, outdated: [{answer: 15 May}]}
    Which gym do I go to?: {answer: Pulse, kind: current, outdated: [{answer: Ironworks}]}
    What phone do I have?: Pixel 6
    What was my old VPN password?: otter-lamp
    Who was my previous team lead?: Ruth
    What is Emeka's salary?:
    What laptop do I have?:
    Where is Ruth's desk?:
two versions:
  lines:
    - 2022-03-01 My dentist is Dr Amari.
    - 2022-04-01 My bike lock is 318.
    - 2022-05-01 My favourite band is Low Tide.
    - 2022-06-01 I weigh 84 kg.
    - 2022-07-01 Carla is my landlady.
    - 2023-03-01 My dentist is Dr Voss.
    - 2023-04-01 My bike lock is now 905.
    - 2023-05-01 These days my favourite band is Paper Kites.
    - 2023-06-01 I weigh 79 kg.
    - 2023-07-01 Yusuf owns the flat now, so he is my landlord.
  questions:
    Who is my dentist?: {answer: Voss, kind: current, outdated: [{answer: Amari}]}
    bike lock: {answer: "905", kind: current, outdated: [{answer: "318"}]}
    What's my favourite band?: {answer: Paper Kites, kind: current, outdated: [{answer: Low Tide}]}
    How much do I weigh?: {answer: 79 kg, kind: current, outdated: [{answer: 84 kg}]}
    Who is my landlord?: {answer: Yusuf, kind: current, outdated: [{answer: Carla}]}
    Who used to be my dentist?: Amari
    How tall am I?:
    Who is my vet?:
zwei Fassungen:
  lines:
    - 2023-01-10 Mein Gehalt beträgt 3100 Euro.
    - 2023-02-03 Der Türcode ist 4410.
    - 2023-02-20 Meine Chefin heißt Frau Albers.
    - 2023-03-15 Das Abo kostet 49 Euro im Monat.
    - 2023-04-02 Mi coche es un Seat Ibiza.
    - 2023-04-09 El gimnasio cuesta 35 euros al mes.
    - 2023-06-11 Der neue Türcode ist 9273.
    - 2023-09-01 Mein Gehalt beträgt jetzt 3350 Euro.
  questions:
    Wie hoch ist mein Gehalt?: {answer: "3350", kind: current, outdated: [{answer: "3100"}]}
    Wie ist der Türcode?: {answer: "9273", kind: current, outdated: [{answer: "4410"}]}
    Wie heißt meine Chefin?: Albers
    Wie viel kostet das Abo?: "49"
    ¿Cuánto cuesta el gimnasio?: "35"
    ¿Qué coche tengo?: Ibiza
    Wie hoch ist meine Rente?:
    Wie heißt meine Ärztin?:
    ¿Cuánto cuesta el alquiler?:
things done:
  lines:
    - 2023-01-14 Watched Paddington with the kids.
    - 2023-01-28 Paid £35 for a haircut.
    - 2023-02-04 Baked focaccia.
    - 2023-02-18 Visited Ghent for the weekend.
    - 2023-03-02 Physio, £55.
    - 2023-03-11 Watched Arrival. Loved it.
    - 2023-03-16 Physio again, £55.
    - 2023-04-01 I want to watch Stalker some day.
    - 2023-04-15 Haircut, £38 now.
    - 2023-05-06 Visited Bruges with Mum.
    - 2023-05-20 Baked a lemon tart for the fair.
    - 2023-06-01 Last physio session, paid £60.
    - 2023-06-17 We watched Heat at the open-air cinema.
    - 2023-07-08 Nils visited Vienna and loved it.
    - 2023-07-22 Baked rye bread.
    - 2023-08-05 Paid £120 for new glasses.
  questions:
    Which films have I watched?: {answer: "Paddington, Arrival, Heat", kind: list}
    What movies did I watch?: {answer: "Paddington, Arrival, Heat", kind: list}
    What have I baked?: {answer: "focaccia, lemon tart, rye bread", kind: list}
    Which cities have I visited?: {answer: "Ghent, Bruges", kind: list}
    How much have I spent on physio?: {answer: 170, kind: sum, evidence: ["4", "6", "11"]}
    What did haircuts cost in total?: {answer: 73, kind: sum, evidence: ["1", "8"]}
    How many times did I bake?: {answer: 3, kind: count, evidence: ["2", "10", "14"]}
    How many times did I have physio?: {answer: 3, kind: count, evidence: ["4", "6", "11"]}
    How many films have I watched?: {answer: 3, kind: count, evidence: ["0", "5", "12"]}
    Have I watched Arrival?: {answer: "yes", kind: yesno, evidence: ["5"]}
    Did I visit Bruges?: {answer: "yes", kind: yesno, evidence: ["9"]}
    Have I been to Rome?:
    Which books have I read?:
    How much have I spent on petrol?:
    How many times did I go skiing?:
things bought:
  lines:
    - 2024-02-02 Bought a drill for 80 euros.
    - 2024-02-10 Ran 5 km along the canal.
    - 2024-02-24 Car repair, 240 euros for the brakes.
    - 2024-03-03 Finished reading Beloved.
    - 2024-03-09 Ran 8 km in the rain.
    - 2024-03-23 I have three nieces.
    - 2024-04-06 Read Persuasion in two evenings.
    - 2024-04-13 Didn't go to the reunion after all.
    - 2024-04-27 Another car repair, 410 euros this time.
    - 2024-05-04 Planted beans and courgettes.
    - 2024-05-11 Ran 12 km, my longest yet.
    - 2024-05-25 Planted sunflowers by the fence.
    - 2024-06-01 Passed my theory test.
    - 2024-06-08 Read Solaris on the ferry.
    - 2024-06-15 I am not allergic to penicillin, the test says.
  questions:
    What books have I read?: {answer: "Beloved, Persuasion, Solaris", kind: list}
    List the books I read: {answer: "Beloved, Persuasion, Solaris", kind: list}
    What have I planted?: {answer: "beans, courgettes, sunflowers", kind: list}
    How far have I run in total?: {answer: 25, kind: sum, evidence: ["1", "4", "10"]}
    How much did I spend on car repairs altogether?: {answer: 650, kind: sum, evidence: ["2", "8"]}
    How many books did I read?: {answer: 3, kind: count, evidence: ["3", "6", "13"]}
    How many times did I go running?: {answer: 3, kind: count, evidence: ["1", "4", "10"]}
    How many nieces do I have?: three
    Did I go to the reunion?: {answer: "no", kind: yesno, evidence: ["7"]}
    Did I pass my theory test?: {answer: "yes", kind: yesno, evidence: ["12"]}
    Am I allergic to penicillin?: {answer: "no", kind: yesno, evidence: ["14"]}
    How many nephews do I have?:
    Did I buy a ladder?:
    What car do I have?:
    When did I last go cycling?:
    Which countries have I visited?:
catching up:
  lines:
    - 2023-02-06 @Imran Hi Freya! I started a woodworking class last week, and made a small stool out of oak.
    - 2023-02-06 @Freya That's lovely! What got you into woodworking?
    - 2023-02-06 @Imran My grandfather was a carpenter, and I wanted to feel close to him. It calms me down after work.
    - 2023-03-12 @Freya Big news, I adopted a greyhound yesterday! Her name is Comet and she is scared of stairs.
    - 2023-03-12 @Imran Congratulations on the greyhound! How is she settling in?
    - 2023-03-12 @Freya Slowly. We walk by the reservoir every morning, which gives me time to think.
    - 2023-04-20 @Imran I lost my job at the printing firm, so I'm planning to open a bicycle repair shop.
    - 2023-04-20 @Freya Sorry about your job. A shop of your own sounds brave, though!
    - 2023-05-15 @Freya I gave a talk at the library about bird migration. I was terrified, but afterwards I felt proud.
    - 2023-05-15 @Imran Well done! Your talk must have taken ages to prepare.
    - 2023-06-25 @Imran We went camping in Snowdonia last weekend. The kids loved toasting marshmallows and spotting bats.
    - 2023-06-25 @Freya Camping with the kids sounds magical. I prefer hotels, and I unwind by playing the clarinet.
    - 2023-08-02 @Freya My sister gave me a silver bracelet from Peru. It reminds me to be patient.
    - 2023-08-02 @Imran What a thoughtful gift. I've been volunteering at a food bank on Fridays, because nobody should go hungry.
    - 2023-09-18 @Imran The shop opened on Saturday! The hardest part was getting a loan.
    - 2023-09-18 @Freya Amazing! I've signed up for a diving course in Malta next month.
  questions:
    What did Imran make in his class?: stool
    Why did Imran take up woodworking?: feel close to him
    What was Imran's grandfather's job?: carpenter
    When did Freya adopt her dog?: 11 March
    What is Freya's dog afraid of?: stairs
    Where does Freya walk her dog?: reservoir
    What business did Imran plan to start?: bicycle repair
    When did Imran lose his job?: April 2023
    What was Freya's talk about?: bird migration
    How did Freya feel after her talk?: proud
    Where did Imran go camping?: Snowdonia
    What did Imran's kids enjoy on the camping trip?: marshmallows
    How does Freya relax?: clarinet
    What does Freya's bracelet remind her of?: patient
    Who gave Freya a bracelet?: sister
    Where does Imran volunteer?: food bank
    Why does Imran volunteer?: nobody should go hungry
    What was the main challenge for Imran in opening the shop?: loan
    When is Freya going to Malta?: October 2023
    What did Freya make in her class?:
    Why did Freya take up woodworking?:
    When did Imran adopt his dog?:
    What is the name of Imran's greyhound?:
    Where does Imran walk his dog?:
    What business did Freya plan to start?:
    What was Imran's talk about?:
    How did Imran feel after his talk?:
    Where did Freya go camping?:
    What instrument does Imran play?:
    What does Imran's bracelet remind him of?:
    Where does Freya volunteer?:
    What was the main challenge for Freya in opening the shop?:
    What course has Imran signed up for in Malta?:
old classmates:
  lines:
    - 2024-01-13 @Odile I finally finished my novel! It's about a lighthouse keeper who loses her memory.
    - 2024-01-13 @Bruno Wow, a whole novel! What inspired it?
    - 2024-01-13 @Odile A stormy holiday in Brittany, and my aunt's old letters.
    - 2024-02-17 @Bruno I tore a ligament playing basketball two days ago. The physio has me swimming to stay fit.
    - 2024-02-17 @Odile Ouch, I hope your knee heals fast. Swimming is good for you.
    - 2024-03-30 @Odile I've gone dairy-free, so I made coconut ice cream for my birthday party.
    - 2024-03-30 @Bruno Your ice cream looks delicious. My favourite dish is still my mum's paella.
    - 2024-05-11 @Bruno I won a regional chess tournament on Sunday! I'm putting the prize money toward a new van.
    - 2024-05-11 @Odile You deserve it! How did you prepare?
    - 2024-05-11 @Bruno By solving puzzles every night and playing my neighbour.
    - 2024-06-22 @Odile A publisher rejected the book. It was crushing, but my writing group keeps me going.
    - 2024-06-22 @Bruno Don't give up on your book. My coach always said that setbacks are lessons.
    - 2024-08-09 @Bruno I've been restoring a 1972 motorbike in the garage. It gives me a sense of achievement.
    - 2024-08-09 @Odile Nice! I have two tortoises now, Plum and Fig. I chose them because they are so peaceful.
  questions:
    What is Odile's novel about?: lighthouse keeper
    What inspired Odile's novel?: stormy holiday
    When did Odile finish her novel?: January 2024
    How did Bruno get injured?: basketball
    When did Bruno hurt his knee?: 15 February
    What does Bruno do to stay fit?: swimming
    What dessert did Odile make for her party?: coconut ice cream
    What is Bruno's favourite dish?: paella
    What kind of tournament did Bruno win?: chess
    What will Bruno do with the prize money?: van
    How did Bruno prepare for the tournament?: solving puzzles
    What keeps Odile going after the rejection?: writing group
    What is Bruno restoring?: motorbike
    What pets does Odile have?: tortoises
    Why did Odile choose tortoises?: peaceful
    What is Bruno's novel about?:
    What inspired Bruno's novel?:
    How did Odile get injured?:
    What dessert did Bruno make for his party?:
    What is Odile's favourite dish?:
    What kind of tournament did Odile win?:
    How did Odile prepare for the tournament?:
    What keeps Bruno going after the rejection?:
    What is Odile restoring in the garage?:
    Why did Bruno choose tortoises?:
