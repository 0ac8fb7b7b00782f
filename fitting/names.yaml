# Model-labelled: the names in each fitting memory, and the ids of the lines that tell its main events.
# A name is matched in any case, or exactly as written here if it starts with "=". The longest match wins.
# "other" holds products, works, teams' nicknames and festivals. Initials alone ("D") are not labelled.
assistant-freelancer:
  person: Wren, Bronwen, Ines, Idris Penhale, Caroline, Tom, Effie, Yusuf, Mrs Adeyemi, Philippa Stroud, Philippa, =Kit, Emrys, Dilys
  pet: Gouache
  place: Pickle Works, Falmouth, Pembrokeshire, Frome, Gasferry Yard, Gasferry, Abergavenny, Bristol, Swindon, Exeter, Lisbon
  organisation: Harrow & Finch, HMRC, Lanternfish Press, Tideline, Inkwell Direct, Soil Quarterly, Magpie Artists, Severn Giclée, CaseCarnival, Night Train
  other: Moth Who Stayed Up, Aldermill, Bristol Paper Fair, instagram, Fenwick Rag, Kestrel, Cardiff Print Market, =Goodnight, Lamplight, Bath Winter Makers, de Quervain
  events: [13, 37, 65, 89, 101, 117, 127, 145]
backend-work-log:
  person: Henrike, Tomek, Ravi, Oyelaran, Oye, Alex M, Alex D, Marta Velez, Marta, Ingrid, Paul Eriksen, Paul, Dmitri Holub, Farid Nassar, Farid, Callum, Sunniva Dahl, Sunniva, Lena, Chloe Brandt, Beatriz
  place: Lisbon, Ghent, Slovenia, Sakartvelo, Anchor
  organisation: Norvik Bank, Norvik, Greyfinch, Ticketeer
  other: Kafka, BackendDays, Fourteen Cents, Club-Mate, Postgres, Slack, =Nope, Temporal, Rust, Black Friday
  events: [6, 32, 38, 56, 60, 72, 75, 78, 86, 98]
cafe-owner-diary:
  person: Tolu, Mummy, Mr Demetriou, Demetriou, Kasia, Big Sam, Destiny, Mr Alleyne, Vince, Dayo, Kunle, Aunty Bisi, Femi, Daddy, Sam, Little Sam, Jordan, Niamh, Harriet Oyelaran, Yusuf, Kwame, Uncle Segun, Beyoncé, Jabez, Adeyemi, Okonkwo-Bell
  place: Catford, Thamesmead, Houston, Abeokuta, Whitstable, Nottingham, Leicester, Gdańsk, Ladywell, Hither Green, Lewisham Hospital, Toronto, Deptford, Watford Gap, London Bridge, Khartoum, Casablanca, Lagos, Ibadan, St Peter, Olumo Rock, Ghana, Croydon
  organisation: Ravensbourne Roasters, Ravensbourne, Hillcrest Dairy, Hillcrest, Nando, Pennard Farm, Abeba Coffee, South London Table, Royal Air Maroc, Northgate Estates
  other: Maggi, Celebrations, Supermalt, Black History Month, Independence Day, iPad
  events: [31, 44, 50, 53, 54, 60, 62, 66, 71, 74, 85, 92, 99, 105]
couple-chat:
  person: gord, mina, priya, mrs kostakis, mrs k, dan, dans, leila, joss, dr amato, Bronwyn, Howard, Odile, aunt Odile, Anjali, Mateo, Stavros, mom, moms, dad, priyas, grandmas
  pet: Tulip, Pierogi, rogi, Gerald
  place: parkdale, dufferin, liberty village, Aldwick Ave, Aldwick, st clair, manitoba, ontario, cherry beach, calgary, peterborough, greece, montreal, canada
  organisation: no frills, Three Moose, Lakelink, Lemongrass Hut, Second Snow, birchmill, Pawsure, Abeba Kitchen
  other: Northfield, Tidewater, birkenstocks
  events: [3, 38, 88, 110, 153, 165, 200, 203, 209]
familia-chat-es:
  person: papá, mamá, =ma, =pa, doctor Barragán, doña Cata, Fer, Lau, Laura, Guero, Güero, Rosario, Beto, tío Chuy, Chuy, Mati, Lic. Orozco, Orozco, Maricela, Ramiro, Salcedo, don Lupe, miss Paty, doctora Quintero, tía Lety, tía Norma, Xime, Andrés, Alberto, San Judas, abue, abuelita, abuelo
  pet: Birote
  place: Chapala, López Mateos, Fresno, Tlajomulco, Colima, Guayabitos, Tapalpa, Jardín Los Laureles, Tijuana, Hacienda San Isidro, Santa Tere, Andrés Terán, Chapalita, Bacalar, Mezquitán, Oaxaca, Tonalá
  organisation: Oxxo, Profeco, Telmex, Cruz Verde
  other: Versa, Mabe, Kia Rio, tiktok, Romería, Delicados, Buen Fin, Semana Santa, Viernes Santo
  events: [12, 23, 100, 120, 134, 142, 158, 213]
family-chat-ohio:
  person: mom, dad, Grandpa, gpa, mr pruitt, Mrs. Oyler, Mrs. O, Hendersons, Walt, Dr. Rao, Rao, Mads, sam, kowalski, Greg, Aunt Carol, Carol, Ty, Tyler, Tyler James, Ms. Abernathy, Jeannie, Dr. Whitlock, devin, noor, Lorraine
  pet: Biggie
  place: st pauls, Lions Park, athens, Myrtle Beach, cedar point, dayton, miami, toledo, Marcello
  organisation: dairy barn, Browns, Stutzman Heating, kent state, kent, ohio university, Kroger, petal pushers, Maple Dental, Brookside Pediatrics, Buehrle's Bakery, VFW, Rockets
  other: Silverado, Buick, Ford Ranger, Ford, Zyrtec, xbox
  events: [16, 53, 98, 128, 132, 157, 185, 198, 252]
five-a-side-chat:
  person: Kaz, Toast, Deano, Dean, Big Sam, Sam P, Gaz, Femi, whippet, Orla, steph, Callum, Hannah, Tariq, kelly, Moira, Piotr, deanna, mum, dad
  place: Cromwell Road, north korea, Zante, Packhorse, Bramley, Filey, =Fleece, Barnsley, Porto, Whitby, france, albania, spain, Dales, Shimla Nights
  organisation: Real Sociable, Dental Breakdown, Nowak Blinds, Crouch Potatoes, Net Six and Chill, Oakbank Academy, Lidl, Sporting Lesbury, greggs, Aire Valley Water, Shampooch, Inter Yer Nan, Kirkgate Physio
  other: Guinness
  events: [60, 61, 124, 169, 202, 243]
flatshare-chat:
  person: Donal, Thiago, Niamh, Cian, Mr Geraghty, Geraghty, Sadhbh, Fintan Roche, Conor, Aoife, Maeve, Orla, Mrs Keogh, Luana, mam
  pet: Ronaldinho
  place: Hanratty, Cabra, Phoenix Park, Sligo, Rathmines, Lanzarote, Recife, Howth, Inchicore, Clare, Carrick, Forty Foot, Dublin, Manor St, Lisbon
  organisation: Liffey Power, Tesco, ESB, Brightwatt, Tern Books, Shamrock Insurance, Keystone Lettings, Golden Lotus, Lotus, Lucky Panda
  other: Quiz Akabusi, nutella, Electric Picnic
  events: [43, 113, 135, 160, 218]
new-parent-notes:
  person: Amma, Appa, Dr Shailaja, Divya, Chikkappa, Athe, Dr Venkatesh Murthy, Yellamma, Prakash, Anvi, Ira, Meghana, Tanvi, Sharadamba, Putti, Doddamma, Suresh, Manjula, Rajkumar, Nikhil, Dr Farah Siddiqui, Dr F, Lakshmi, Meenakshi, Rakesh, Shanthamma, Basha, Annavru, Vihaan
  place: Bannerghatta Road, Jayanagar, Shivamogga, JP Nagar, Mysuru, Channapatna, Goa, Banashankari, Hosur, Nanjangud, Silk Board, Chikmagalur, Singapore
  organisation: Tulasi Maternity, BBMP, RCB, Little Acorns, Gubbi Goodu
  other: Sankranti, Nurilac, Snuggo, Godrej, Ugadi, Aadisi Nodu, Bebicare, Sukanya Samriddhi, Activa, WhatsApp, Annaprashana, Dinkies, YouTube, Dasara, Deepavali, Rajyotsava, Pinterest
  events: [5, 8, 18, 24, 60, 68, 70, 91, 100, 104]
nurse-diary:
  person: Mum, Dad, Mr Dhillon, Dhillon, Maureen, Dr Farooqi, Dr F, Kel, Dan, Sam O, Sam W, Sam, Blessing, Jo, Tamsin, Mr Achterberg, Martin, Mrs P, Alfie, Tina Turner, Gareth, Mrs Lindley, Anjali, Norman
  pet: Biscuit
  place: Whitby, Filey, Bengal Lancer, Crete, Hotel Eleni, Spinalonga, Ossett, York, Ouse, Albion St, Cobden Row, Spain, Madeira
  organisation: Hebden
  other: Corsa, Datix, Lonesome Dove, Smurfs, Spice Girls, Honda Jazz, Jazz, Pot Noodle, Come On Eileen, Loop
  events: [9, 25, 48, 72, 76, 86, 90, 96]
old-friends-chat:
  person: Renata, Renata Figueiredo, Ren, Gordon, Fionn, Declan, Bia, Signora Baldazzi, Orla, Mam, Rita, Keith, Anders, Marguerite, Nuno, Gráinne, Dr Amara Sesay, Tom, Paulo, dad, Hamlet
  pet: Bacalhau, Midnight Invoice, Bosco, Clawd Monet
  place: Canada, Halifax, Agricola Street, Montreal, Bologna, Tulip Street, Dartmouth, Blackrock, Aveiro, Dubai, Italy, Ontario, Achill, Ireland, Connemara, Nova Scotia, Peggy's Cove, Lunenburg, Wolfville, Silverstrand, Carna, Heron Lane, Herring Cove
  organisation: Tesco, Blue Rinses, Aldi, Airbnb, Bon Jovi
  other: Dancing in the Dark, Junior Cert, Blue Nose, Marlboros, Peig, Mikado, Steinway, Corrib Prize, Subaru, Teach Yourself Time Management
  events: [20, 63, 68, 89, 119, 135, 173, 181, 186, 213, 228]
retiree-diary:
  person: Fiona, Noeline, Merv, Dr Hallam, Hallam, Raewyn, Alastair, Ruby, Dwyer, Bill Tait, Dutch Bill, Hamish, Isla, Sandhus, Harpreet, Marisol, Graham, Dr Anand, Mr Okafor, Jas, Dulcie Frame, Dulcie, Kevin, Mei, Grandad, Dad
  pet: Tess
  place: Takaka Hill, Perth, Christchurch, Invercargill, South Island, Lewis Pass, Sumner, Haast, Toad Hollow, Nelson, Rangiora, Anchorage, Otago, Gecko, Tasman Bay
  organisation: Menzshed, =Shed, All Blacks
  other: Just Joey, Jersey Bennes, Corolla, Moneymaker, Black Krim, Melbourne Cup, Waitangi Day, Edmonds, Agria, Nissan Leaf, Matariki
  events: [15, 34, 51, 59, 61, 62, 69, 87, 92]
siblings-care-chat:
  person: mum, mums, dad, nan, Dr Pillai, Pillai, Marisol, Jo, Ollie, Dazza, Tash, Ray, mac, Dr Weatherall, Weatherall, Val, Val Petrakis, Gordon Ashby, Deb, Pete, Anjali, bronny, =Precious, Dr Lindqvist, Kylie Brandt, Kylie, Norma, Aunty Lorraine, Lorraine, Andrew
  pet: Biscuit, Miso
  place: Queens Park, Ruthven St, Gatton, Cairns, Moranbah, Launceston, Jacaranda Lodge, St Brendan, Wattle Ridge, Range View, =Base
  organisation: My Aged Care, Hartnell Home Mods, Sunvale Solar, centrelink, Highfields Pharmacy, Coles, Seekers
  other: Corolla, SafeBell, Mazda, Ekka, =Singer, Alzheimer
  events: [2, 90, 160, 162, 181, 204, 244, 264, 272]
student-diary:
  person: dad, mom, kenzie, pri, dev, dr. pruitt, melissa, marisol, eli, abuela, big maya, maya, nico, joanne, prof. okafor, okafor, tía lupe, noor, mr. abernathy, terrence, tío beto, indiana jones, gregory junior
  pet: biscuit
  place: whitlock, tampa, toledo, vermont, harmon, copenhagen, belize, cedar mesa, new mexico, rialto, nashville, oregon, locust street, garnet street, detroit, albuquerque
  organisation: grounds for appeal, waffle house, kroger, moth club
  other: lexapro, zoom
  events: [1, 18, 22, 29, 53, 54, 65, 68, 72, 84]
tagebuch-de:
  person: Jule, Jules, Basti, Bastis, Hollerbach, Merle, Merles, Oma, Opas, Jonas, Geo-Jonas, Frau Dr. Seifert, Seifert, Prof. Wendland, Wendland, Papa, Mama, Felix, Anton, Yusuf, Frau Pohl, Dr. Kaminski, Kaminski, Mina Falk, Thao, Thaos, Günther
  pet: Herr Schmidt
  place: Leipzig, Elsteraue, Coburg, Fockeberg, Augustusplatz, Prag, Norwegen, Karli, Grünau, Connewitz, Gohlis, Lindenau, Merseburger Straße, Clara-Park, Rostock, Cossi, Halle, Bad Staffelstein, Conne Island, Jena, Rügen, Bergen, Graz, Elster
  organisation: Café Kranich, Kranich, Speiche & Co, Aladin, Kapelle Petrow, Flixbus, Mangal
  other: Word, Erasmus
  events: [29, 30, 36, 45, 52, 57, 70, 74, 87]
travel-diary:
  person: Bolívar, Mum, Dad, Isla, Mr Baptiste, Mr B, Don Evelio, Evelio, Doña Luz, Wouter, Alicia, Inés, Wilmer, Callum, Old Callum, Young Callum, Shona Petrie, Raúl, Elspeth, Aníbal, Cacho, Walter Scott, Kenji, Maureen, Medici
  pet: Souness
  place: Cartagena, Ushuaia, Mompox, Andes, Yarumal, Medellín, Salento, Finca La Esperanza, Popayán, Ecuador, Scotland, Germany, Ibarra, Quito, Cotopaxi, Riobamba, Cuenca, Peru, La Balsa, Marañón, Cajamarca, Cañón del Pato, Huaraz, Córdoba, Punta Olímpica, Huancayo, Ayacucho, Cusco, Wild Llama, Perth, Machu Picchu, Titicaca, Loch Leven, Bolivia, La Paz, El Alto, Salar, Kirkcaldy, Sol de Mañana, Paraguay, Chile, San Pedro, Paso de Jama, Argentina, Salta, Mendoza, San Luis, Uco, Bariloche, Aviemore, Futaleufú, Sapporo, Carretera Austral, Puyuhuapi, Queulat, Coyhaique, Villa O'Higgins, Fitz Roy, El Chaltén, Puerto Natales, Punta Arenas, Tierra del Fuego, Río Grande, Tolhuin, Japan, Brazil, Fife, Martial, Britain, Atlantic, Edinburgh, Madrid, Louvre, Anstruther, Africa
  organisation: Fife Council, Academia Cervantes, Bodega Santa Rufina, Raith Rovers, Asda, Rotary, Deacon Blue
  other: Morag, Tunnock, Xiaomi, Vango, Doite, Auld Lang Syne, Inca Kola, Trampoline of Death, Day of the Dead
  events: [3, 8, 45, 49, 60, 71, 88, 92, 98]
# Only measured, never fitted on: the daily notes of the invented diary.
diary:
  person: Priya, Tom, Dev, Gran, Graham, Mr Hussain, Mum, Dad, Callum, Isla, Marcus, Dr Okafor, Dr Lindqvist, Walter, Joanne, Ngozi Adeyemi, Ngozi, Ruth, Auntie Jean, Aisha, Kieran, Mrs Kowalski, Farah, Sam, Dr Patel, Mateo, Peggy, Dr Shah, Beth, Wendy Cope
  pet: Miso, Pilar
  place: Roundhay Park, Depot, Headingley, Whitby, Toronto, Lakes, Otley, Edinburgh, Stockbridge, Arthur's Seat, Noto, Manchester, Bundobust, Pollen, Scarborough, Leeds, Malton, Ancoats, Levenshulme, Chorlton, Beech Road, Magpie, Lisbon, Alfama, Sintra, Ramiro, Belém, Whitelock, Chorlton Water Park, Wythenshawe, Marble Arch, Valencia, Burkina Faso, Windermere, Ambleside, Grasmere, Rydal Water, Singapore
  organisation: Brightwell, Kwik Fit, Fernhill Health, Fernhill, Co-op, Oxfam, John Lewis, IKEA, Migraine Trust, Ashleigh, Airbnb, Netflix, Abba
  other: Leeds Half, Piranesi, Halcyon, Hamnet, Middlemarch, Slow Horses, Fiesta, Garmin, Small Things Like These, Le Creuset, Raleigh, EpiPens, Orbital, =Orange, Bee Sting, Manchester Marathon, Parkrun
  events: []
