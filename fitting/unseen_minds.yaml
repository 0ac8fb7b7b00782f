# As small_minds.yaml, but no weight or rule was chosen on these. Model-written and model-labelled.
new parent:
  lines:
    - 2024-04-02 Theo was born at 4:12 this morning, 3.4 kilos.
    - 2024-04-10 The midwife, Carys, says his jaundice is fading.
    - 2024-04-21 He only sleeps if the tumble dryer is on.
    - 2024-05-03 My mother-in-law is staying until June and has rearranged the kitchen.
    - 2024-05-15 First vaccinations. He screamed, then slept five hours.
    - 2024-05-30 Nursery costs 900 a month and the waiting list is a year long.
    - 2024-06-08 I go back to work on 2 September.
    - 2024-06-20 Sold the motorbike to pay for a bigger car.
  questions:
    When was Theo born?: 2 April
    How much did Theo weigh?: "3.4"
    What is the midwife called?: Carys
    What helps him sleep?: tumble dryer
    Who rearranged the kitchen?: mother-in-law
    When were the vaccinations?: 15 May
    How expensive is nursery?: "900"
    How long is the waiting list?: a year
    When do I return to work?: 2 September
    Why did I sell the motorbike?: bigger car
    What is the paediatrician called?:
    Which hospital was Theo born in?:
    When is the christening?:
    How much is the babysitter?:
    Why did I sell the house?:
    Where does Carys live?:
    What is my daughter's name?:
    What did I watch on television?:
five notes:
  lines:
    - 2025-02-01 The tent is in the garage, behind the ladder.
    - 2025-02-02 Pavel recommended a novel called Stoner.
    - 2025-02-03 I run on Tuesdays and Fridays.
    - 2025-02-04 My passport expires in March 2031.
    - 2025-02-05 The landlord's number is 555 0142.
  questions:
    Where did I put the tent?: garage
    what's in the garage: tent
    What book did Pavel suggest?: Stoner
    Who told me about Stoner?: Pavel
    Which days do I run?: Tuesdays
    When does my passport run out?: March 2031
    How can I phone the landlord?: "0142"
    Where is the sleeping bag?:
    What film did Greta recommend?:
    When does my driving licence expire?:
    What is the plumber's number?:
    What is Pavel's surname?:
    Which days do I swim?:
    What is my favourite food?:
flatmates:
  lines:
    - 2023-11-01 @Oli I got the apprenticeship at the brewery!
    - 2023-11-01 @Zara Amazing. I'm still waiting to hear from the museum.
    - 2023-11-07 @Zara Who ate my yoghurt?
    - 2023-11-07 @Oli Me, sorry. I'll buy more tomorrow.
    - 2023-11-18 @Zara I broke my wrist ice skating last night.
    - 2023-11-25 @Oli I'm spending Christmas with my parents in Devon.
    - 2023-12-02 @Zara My sister gave me her old sewing machine.
  questions:
    Where is Oli's apprenticeship?: brewery
    Who is Zara waiting to hear from?: museum
    How did Zara break her wrist?: skating
    When did Zara get injured?: 17 November
    Where will Oli be at Christmas?: Devon
    What did Zara's sister give her?: sewing machine
    Who has a sewing machine?: Zara
    How did Oli break his wrist?:
    Where is Zara's apprenticeship?:
    What did Oli's sister give him?:
    Where is Zara spending Christmas?:
    What football team does Oli support?:
    What does Femi do for work?:
chinese notes:
  lines:
    - 2024-01-03 我女儿叫小雨，在上二年级。
    - 2024-01-08 昨天把自行车借给了老陈。
    - 2024-01-15 医生让我少吃盐，因为血压有点高。
    - 2024-01-22 春节打算回成都。
    - 2024-01-28 办公室的门禁密码是8821。
  questions:
    我女儿叫什么？: 小雨
    我把自行车借给谁了？: 老陈
    医生为什么让我少吃盐？: 血压
    春节我打算去哪里？: 成都
    门禁密码是多少？: "8821"
    我儿子叫什么？:
    银行卡密码是多少？:
    我把相机借给谁了？:
    老陈在哪里工作？:
    我会弹什么乐器？:
