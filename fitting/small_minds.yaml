# Small minds for fitting and checking `ask`. All of it is model-written and model-labelled; the people are made up.
# A line is "DAY text" or "DAY @speaker text". A question gives words that its answer must hold, or nothing if
# memory cannot answer it.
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
