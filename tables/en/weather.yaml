# A day's weather. Each result is the day after the one before. Set these state values, or pass them in `with`:
#   season   spring, summer, autumn or winter
#   climate  temperate, cold, arid or tropical
# Two more carry the memory. `sky` is drawn from the day before's, and `warmth`, the degrees above or below normal,
# drifts a little each day. The temperature is the day's highest, in degrees Celsius; at 0 or less, rain is snow.
# The description is a sentence on the sky and one on how the day feels. Neither may assume a season or a landscape, and
# only a storm may speak of the wind.
lists:
  # The normal temperature, and whether the season is damp or dry.
  table.weather.normal.by-season:
    - { text: "13", rains: damp, tags: { climate: temperate, season: spring } }
    - { text: "23", rains: damp, tags: { climate: temperate, season: summer } }
    - { text: "12", rains: damp, tags: { climate: temperate, season: autumn } }
    - { text: "3", rains: damp, tags: { climate: temperate, season: winter } }
    - { text: "2", rains: damp, tags: { climate: cold, season: spring } }
    - { text: "14", rains: damp, tags: { climate: cold, season: summer } }
    - { text: "1", rains: damp, tags: { climate: cold, season: autumn } }
    - { text: "-11", rains: damp, tags: { climate: cold, season: winter } }
    - { text: "27", rains: dry, tags: { climate: arid, season: spring } }
    - { text: "37", rains: dry, tags: { climate: arid, season: summer } }
    - { text: "28", rains: dry, tags: { climate: arid, season: autumn } }
    - { text: "16", rains: dry, tags: { climate: arid, season: winter } }
    - { text: "30", rains: damp, tags: { climate: tropical, season: spring } }
    - { text: "30", rains: damp, tags: { climate: tropical, season: summer } }
    - { text: "29", rains: damp, tags: { climate: tropical, season: autumn } }
    - { text: "27", rains: dry, tags: { climate: tropical, season: winter } }
  # Today's sky, by yesterday's (`after`). A first day comes after `nothing`.
  table.weather.change.by-sky:
    - { text: clear, weight: 5, tags: { rains: damp, after: nothing } }
    - { text: cloudy, weight: 5, tags: { rains: damp, after: nothing } }
    - { text: overcast, weight: 4, tags: { rains: damp, after: nothing } }
    - { text: fog, weight: 1, tags: { rains: damp, after: nothing } }
    - { text: rain, weight: 4, tags: { rains: damp, after: nothing } }
    - { text: storm, weight: 1, tags: { rains: damp, after: nothing } }
    - { text: clear, weight: 10, tags: { rains: damp, after: clear } }
    - { text: cloudy, weight: 7, tags: { rains: damp, after: clear } }
    - { text: overcast, weight: 1, tags: { rains: damp, after: clear } }
    - { text: fog, weight: 2, tags: { rains: damp, after: clear } }
    - { text: clear, weight: 6, tags: { rains: damp, after: cloudy } }
    - { text: cloudy, weight: 6, tags: { rains: damp, after: cloudy } }
    - { text: overcast, weight: 5, tags: { rains: damp, after: cloudy } }
    - { text: rain, weight: 3, tags: { rains: damp, after: cloudy } }
    - { text: cloudy, weight: 4, tags: { rains: damp, after: [overcast, fog] } }
    - { text: overcast, weight: 5, tags: { rains: damp, after: [overcast, fog] } }
    - { text: fog, weight: 2, tags: { rains: damp, after: [overcast, fog] } }
    - { text: rain, weight: 7, tags: { rains: damp, after: [overcast, fog] } }
    - { text: storm, weight: 2, tags: { rains: damp, after: [overcast, fog] } }
    - { text: cloudy, weight: 8, tags: { rains: damp, after: [rain, storm] } }
    - { text: overcast, weight: 4, tags: { rains: damp, after: [rain, storm] } }
    - { text: fog, weight: 1, tags: { rains: damp, after: [rain, storm] } }
    - { text: rain, weight: 5, tags: { rains: damp, after: [rain, storm] } }
    - { text: storm, weight: 2, tags: { rains: damp, after: [rain, storm] } }
    - { text: clear, weight: 13, tags: { rains: dry, after: [nothing, clear] } }
    - { text: cloudy, weight: 7, tags: { rains: dry, after: [nothing, clear] } }
    - { text: clear, weight: 9, tags: { rains: dry, after: cloudy } }
    - { text: cloudy, weight: 6, tags: { rains: dry, after: cloudy } }
    - { text: overcast, weight: 4, tags: { rains: dry, after: cloudy } }
    - { text: storm, weight: 1, tags: { rains: dry, after: cloudy } }
    - { text: cloudy, weight: 10, tags: { rains: dry, after: [overcast, fog] } }
    - { text: overcast, weight: 5, tags: { rains: dry, after: [overcast, fog] } }
    - { text: rain, weight: 3, tags: { rains: dry, after: [overcast, fog] } }
    - { text: storm, weight: 2, tags: { rains: dry, after: [overcast, fog] } }
    - { text: cloudy, weight: 6, tags: { rains: dry, after: [rain, storm] } }
    - { text: overcast, weight: 4, tags: { rains: dry, after: [rain, storm] } }
  # What a sky is called, what it adds to the temperature, and which `air` the second sentence is about.
  table.weather.kind.by-scene:
    - { text: clear, degrees: 2, air: dry, tags: { scene: clear } }
    - { text: scattered cloud, degrees: 1, air: dry, tags: { scene: cloudy } }
    - { text: overcast, degrees: 0, air: dry, tags: { scene: overcast } }
    - { text: fog, degrees: -1, air: fog, tags: { scene: fog } }
    - { text: rain, degrees: -1, air: wet, tags: { scene: rain } }
    - { text: storm, degrees: -2, air: wet, tags: { scene: storm } }
    - { text: snow, air: wet, tags: { scene: snow } }
    - { text: blizzard, air: wet, tags: { scene: blizzard } }
    - { text: dust storm, air: dust, tags: { scene: dust } }
  table.weather.wind.by-sky:
    - { text: calm, tags: { sky: [clear, cloudy, overcast, fog] } }
    - { text: light, weight: 3, tags: { sky: [clear, cloudy, overcast, fog, rain] } }
    - { text: moderate, weight: 2, tags: { sky: [clear, cloudy, overcast, rain] } }
    - { text: strong, tags: { sky: [cloudy, overcast, rain] } }
    - { text: gale, tags: { sky: storm } }
  table.weather.view.by-scene:
    - { text: There is not a cloud from one horizon to the other, tags: { scene: clear } }
    - { text: The sun comes up white in an empty sky, tags: { scene: clear } }
    - { text: The air is so clear that far things look an hour's walk away, tags: { scene: clear } }
    - { text: A pale moon hangs in the blue until mid-morning, tags: { scene: clear } }
    - { text: One small cloud appears at noon and thinks better of it, tags: { scene: clear } }
    - { text: "The light is hard, and every shadow has a sharp edge", tags: { scene: clear } }
    - { text: A thin haze at dawn gives way to unbroken sunshine, tags: { scene: clear } }
    - { text: The sky is a deep blue that fades to green at dusk, tags: { scene: clear } }
    - { text: A cloudless day ends in a night crowded with stars, tags: { scene: clear } }
    - { text: Sunlight flashes on any metal for miles around, tags: { scene: clear } }
    - { text: Birds of prey circle very high in a bare sky, tags: { scene: clear } }
    - { text: The day is bright from a yellow dawn to a copper sunset, tags: { scene: clear } }
    - { text: "A few white threads, very high, are all that marks the sky", tags: { scene: clear } }
    - { text: "The sun is dazzling, and everyone goes about squinting", tags: { scene: clear } }
    - { text: The morning star lingers in a spotless sky, tags: { scene: clear } }
    - { text: The sky looks freshly swept, tags: { scene: clear } }
    - { text: The sun has the sky to itself all day, tags: { scene: clear } }
    - { text: Long shadows at either end frame a day of steady sun, tags: { scene: clear } }
    - { text: Cloud shadows slide over the ground all day, tags: { scene: cloudy } }
    - { text: White clouds pile up in the afternoon and come to nothing, tags: { scene: cloudy } }
    - { text: The sun comes and goes, tags: { scene: cloudy } }
    - { text: A grey morning breaks up into patches of blue, tags: { scene: cloudy } }
    - { text: Small clouds lie in rows like fish scales, tags: { scene: cloudy } }
    - { text: Shafts of sunlight fall between slow clouds, tags: { scene: cloudy } }
    - { text: A bright start is dimmed by cloud from the west, tags: { scene: cloudy } }
    - { text: A ring stands round the sun in a milky sky, tags: { scene: cloudy } }
    - { text: A bank of cloud sits on the horizon and comes no nearer, tags: { scene: cloudy } }
    - { text: Ragged clouds catch fire at sunset, tags: { scene: cloudy } }
    - { text: Flat-bottomed clouds go by like a fleet, tags: { scene: cloudy } }
    - { text: "One dark cloud threatens for an hour, and passes", tags: { scene: cloudy } }
    - { text: High clouds are combed out into mares' tails, tags: { scene: cloudy } }
    - { text: "Clouds hide the sunrise, and then drift apart", tags: { scene: cloudy } }
    - { text: Towers of cloud stand about with blue between them, tags: { scene: cloudy } }
    - { text: The sky is one sheet of pewter, tags: { scene: overcast } }
    - { text: Low cloud hides anything tall, tags: { scene: overcast } }
    - { text: The sun is only a paler patch in the grey, tags: { scene: overcast } }
    - { text: Noon is hardly brighter than dawn, tags: { scene: overcast } }
    - { text: Heavy clouds sag all day without letting anything fall, tags: { scene: overcast } }
    - { text: "Under a flat white sky, nothing casts a shadow", tags: { scene: overcast } }
    - { text: The cloud lies in long folds like ploughland, tags: { scene: overcast } }
    - { text: "A lid of cloud lifts at sunset, just enough to show a red line", tags: { scene: overcast } }
    - { text: A dull day closes in a night without stars, tags: { scene: overcast } }
    - { text: The clouds thicken hour by hour, tags: { scene: overcast } }
    - { text: A dull light drains the colour from everything, tags: { scene: overcast } }
    - { text: The sky is the grey of unwashed wool, tags: { scene: overcast } }
    - { text: Fog hides everything beyond twenty paces, tags: { scene: fog } }
    - { text: Mist fills every hollow and will not lift, tags: { scene: fog } }
    - { text: "The fog thins at noon, only to close in again", tags: { scene: fog } }
    - { text: Banks of fog come and go without warning, tags: { scene: fog } }
    - { text: A fine drizzle hangs in the air from dawn to dusk, tags: { scene: rain } }
    - { text: "Rain falls steadily, with no sign of an end", tags: { scene: rain } }
    - { text: Showers follow each other about an hour apart, tags: { scene: rain } }
    - { text: A dry morning ends in a downpour, tags: { scene: rain } }
    - { text: "The rain stops several times, just long enough to raise hopes", tags: { scene: rain } }
    - { text: Grey curtains of rain cross the land, tags: { scene: rain } }
    - { text: Heavy rain eases towards evening and leaves a rainbow, tags: { scene: rain } }
    - { text: Fat drops drum on everything for hours, tags: { scene: rain } }
    - { text: "It is raining before anyone wakes, and harder by noon", tags: { scene: rain } }
    - { text: Rain comes on so gently that everyone is soaked before they notice, tags: { scene: rain } }
    - { text: A cloudburst at dawn is followed by hours of dripping, tags: { scene: rain } }
    - { text: The sun shines through the rain more than once, tags: { scene: rain } }
    - { text: "Thunder rolls nearer all morning, and then the sky bursts", tags: { scene: storm } }
    - { text: A gale drives the rain sideways, tags: { scene: storm } }
    - { text: Lightning strikes again and again through sheets of rain, tags: { scene: storm } }
    - { text: Squalls of rain and hail tear at anything loose, tags: { scene: storm } }
    - { text: "The sky turns the colour of a bruise, and wind and rain arrive together", tags: { scene: storm } }
    - { text: Large flakes come down without a pause, tags: { scene: snow } }
    - { text: Snow as fine as flour sifts from a low sky, tags: { scene: snow } }
    - { text: Flurries come and go all day, tags: { scene: snow } }
    - { text: Snow begins at noon and is ankle-deep by dark, tags: { scene: snow } }
    - { text: Hard little grains of snow rattle on every hood, tags: { scene: snow } }
    - { text: The night's snow is still falling at breakfast, tags: { scene: snow } }
    - { text: A yellowish sky lets down its snow a little at a time, tags: { scene: snow } }
    - { text: The snow falls so thickly that the horizon is gone, tags: { scene: snow } }
    - { text: Driven snow makes one white of earth and sky, tags: { scene: blizzard } }
    - { text: A howling wind heaps the snow into drifts, tags: { scene: blizzard } }
    - { text: "The blizzard drops for a moment, and comes back worse", tags: { scene: blizzard } }
    - { text: A brown wall of dust rises on the horizon and arrives within the hour, tags: { scene: dust } }
    - { text: Blown grit turns the sun to a red coin, tags: { scene: dust } }
    - { text: The wind lifts the ground and carries it past all day, tags: { scene: dust } }
  # Freezing is 0 or less, cold is 1 to 9, mild is 10 to 16, warm is 17 to 23, and hot is 24 or more.
  table.weather.feel.by-air:
    - { text: Waterskins freeze unless they are carried under a coat, tags: { air: dry, heat: freezing } }
    - { text: The ground rings like iron underfoot, tags: { air: dry, heat: freezing } }
    - { text: Breath turns to frost on scarves and beards, tags: { air: dry, heat: freezing } }
    - { text: Bare metal stings the hand that touches it, tags: { air: dry, heat: freezing } }
    - { text: Bread has to be thawed before it can be cut, tags: { air: dry, heat: freezing } }
    - { text: No tent peg will go into the ground, tags: { air: dry, heat: freezing } }
    - { text: Ice has to be broken before the animals can drink, tags: { air: dry, heat: freezing } }
    - { text: Ink freezes on the pen, tags: { air: dry, heat: freezing } }
    - { text: Horses pick their way over ruts as hard as stone, tags: { air: dry, heat: freezing } }
    - { text: Boots left out overnight are as stiff as wood, tags: { air: dry, heat: freezing } }
    - { text: Frost lies all day wherever there is shade, tags: { air: dry, heat: freezing } }
    - { text: Whoever sleeps without a fire tonight may not wake, tags: { air: dry, heat: freezing } }
    - { text: Timber cracks in the cold with a noise like a whip, tags: { air: dry, heat: freezing } }
    - { text: The first breath outdoors makes the teeth ache, tags: { air: dry, heat: freezing } }
    - { text: Wine turns to slush in the jug, tags: { air: dry, heat: freezing } }
    - { text: Ropes are as stiff as poles, tags: { air: dry, heat: freezing } }
    - { text: Children slide on every frozen puddle, tags: { air: dry, heat: freezing } }
    - { text: Gravediggers have to light a fire before they can dig, tags: { air: dry, heat: freezing } }
    - { text: Fingers are slow with buckles and bowstrings, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Nobody stands still for long, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Firewood sells for twice its usual price, tags: { air: dry, heat: [freezing, cold] } }
    - { text: The horses steam at every halt, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Birds sit puffed up and silent, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Sentries stamp their feet and watch the brazier, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Anything hot to drink is worth a detour, tags: { air: dry, heat: [freezing, cold] } }
    - { text: The cold finds every hole in a cloak, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Noses run and ears burn, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Cats will not be moved from the hearth, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Travellers go by muffled past recognition, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Hunger brings wild animals close to the houses, tags: { air: dry, heat: [freezing, cold] } }
    - { text: The morning's thin ice is gone by noon, tags: { air: dry, heat: cold } }
    - { text: Breath shows until well into the morning, tags: { air: dry, heat: cold } }
    - { text: Washing in the open takes some courage, tags: { air: dry, heat: cold } }
    - { text: Soup cools between the pot and the mouth, tags: { air: dry, heat: cold } }
    - { text: The chill creeps up through the soles of boots, tags: { air: dry, heat: cold } }
    - { text: Meat will keep another day or two, tags: { air: dry, heat: cold } }
    - { text: Old wounds ache in the raw air, tags: { air: dry, heat: cold } }
    - { text: A brisk pace is enough to keep warm, tags: { air: dry, heat: [cold, mild] } }
    - { text: Hounds hold a scent easily, tags: { air: dry, heat: [cold, mild] } }
    - { text: A fire will be welcome by nightfall, tags: { air: dry, heat: [cold, mild] } }
    - { text: Dew soaks whatever was left out overnight, tags: { air: dry, heat: [cold, mild] } }
    - { text: Armour is for once no hardship to wear, tags: { air: dry, heat: [cold, mild] } }
    - { text: The air smells of earth and woodsmoke, tags: { air: dry, heat: [cold, mild] } }
    - { text: The fresh air sharpens every appetite, tags: { air: dry, heat: [cold, mild] } }
    - { text: Cloaks are worn at dawn and carried by noon, tags: { air: dry, heat: [mild, warm] } }
    - { text: It is a day for covering a long distance, tags: { air: dry, heat: [mild, warm] } }
    - { text: Washing hangs outside every house, tags: { air: dry, heat: [mild, warm] } }
    - { text: The horses are fresh and inclined to play, tags: { air: dry, heat: [mild, warm] } }
    - { text: People bring their work out to the doorstep, tags: { air: dry, heat: [mild, warm] } }
    - { text: One blanket will be enough tonight, tags: { air: dry, heat: [mild, warm] } }
    - { text: The roads are busy with carts and pedlars, tags: { air: dry, heat: [mild, warm] } }
    - { text: People whistle as they walk, tags: { air: dry, heat: [mild, warm] } }
    - { text: Anyone with a roof to mend is up a ladder, tags: { air: dry, heat: [mild, warm] } }
    - { text: Children stay out until they are fetched, tags: { air: dry, heat: [mild, warm] } }
    - { text: "Streams are cool, but bearable to wade", tags: { air: dry, heat: [mild, warm] } }
    - { text: Nobody can agree whether a coat is needed, tags: { air: dry, heat: [mild, warm] } }
    - { text: Even the mules seem content, tags: { air: dry, heat: [mild, warm] } }
    - { text: The old take their benches outside for an hour, tags: { air: dry, heat: [mild, warm] } }
    - { text: "Game is on the move, and hunters with it", tags: { air: dry, heat: [mild, warm] } }
    - { text: Bedding is hung out to air, tags: { air: dry, heat: [mild, warm] } }
    - { text: Drill sergeants make the most of it, tags: { air: dry, heat: [mild, warm] } }
    - { text: A meal in the open is a pleasure, tags: { air: dry, heat: [mild, warm] } }
    - { text: Masons and carters get a full day's work done, tags: { air: dry, heat: [mild, warm] } }
    - { text: Dogs follow travellers a mile for the fun of it, tags: { air: dry, heat: [mild, warm] } }
    - { text: Innkeepers prop their doors open, tags: { air: dry, heat: [mild, warm] } }
    - { text: Shutters stand open all day, tags: { air: dry, heat: [warm, hot] } }
    - { text: The midday halt runs longer than was meant, tags: { air: dry, heat: [warm, hot] } }
    - { text: Any climb brings out a sweat, tags: { air: dry, heat: [warm, hot] } }
    - { text: Insects find the food as soon as it is unpacked, tags: { air: dry, heat: [warm, hot] } }
    - { text: Markets stay open late, tags: { air: dry, heat: [warm, hot] } }
    - { text: Waterskins are empty by noon, tags: { air: dry, heat: hot } }
    - { text: Armour is a misery within the hour, tags: { air: dry, heat: hot } }
    - { text: Dogs lie flat and will not bark, tags: { air: dry, heat: hot } }
    - { text: Flies give the horses no peace, tags: { air: dry, heat: hot } }
    - { text: Milk turns before evening, tags: { air: dry, heat: hot } }
    - { text: Sensible people travel at dawn and sleep after lunch, tags: { air: dry, heat: hot } }
    - { text: Tempers are short in the queue at every well, tags: { air: dry, heat: hot } }
    - { text: Stones are still warm long after dark, tags: { air: dry, heat: hot } }
    - { text: Candles soften in the pack, tags: { air: dry, heat: hot } }
    - { text: Shirts stick to backs, tags: { air: dry, heat: hot } }
    - { text: Insects shrill without a pause, tags: { air: dry, heat: hot } }
    - { text: Any water deep enough has children in it, tags: { air: dry, heat: hot } }
    - { text: Sentries doze on their spears, tags: { air: dry, heat: hot } }
    - { text: Every midden can be smelt from far off, tags: { air: dry, heat: hot } }
    - { text: Pack animals have to be rested every hour, tags: { air: dry, heat: hot } }
    - { text: "Snakes are lively, and it pays to watch the path", tags: { air: dry, heat: hot } }
    - { text: Many will sleep outdoors tonight, tags: { air: dry, heat: hot } }
    - { text: Water sellers name their own price, tags: { air: dry, heat: hot } }
    - { text: Sweat stings the eyes and loosens the grip, tags: { air: dry, heat: hot } }
    - { text: Nothing gets done in the afternoon, tags: { air: dry, heat: hot } }
    - { text: Anything that can serve as a fan is used as one, tags: { air: dry, heat: hot } }
    - { text: Tracks are covered within minutes, tags: { air: wet, heat: freezing } }
    - { text: "Wheels are useless, and sledges come out", tags: { air: wet, heat: freezing } }
    - { text: The road can be told from the ditch only by falling in, tags: { air: wet, heat: freezing } }
    - { text: Every mile takes as long as two, tags: { air: wet, heat: freezing } }
    - { text: Roofs creak under the weight, tags: { air: wet, heat: freezing } }
    - { text: Eyelashes freeze together, tags: { air: wet, heat: freezing } }
    - { text: Snow balls up under the horses' hooves, tags: { air: wet, heat: freezing } }
    - { text: Doors have to be dug out, tags: { air: wet, heat: freezing } }
    - { text: Hands are too numb and wet to tie a knot, tags: { air: wet, heat: cold } }
    - { text: Anyone who gets wet stays cold until bedtime, tags: { air: wet, heat: cold } }
    - { text: Icy water finds its way down every collar, tags: { air: wet, heat: cold } }
    - { text: Carts sink to the axle, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Fords are running higher by the hour, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: No fire will light without dry tinder, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Bowstrings go slack unless they are kept covered, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Every inn is full and smells of wet wool, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Yesterday's tracks are washed away, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Maps and letters suffer in any bag, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Sentries keep to their shelters and see little, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Every roof shows where it leaks, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Chain mail will be rusty by morning, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Mud pulls the shoes off horses, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Bread goes soggy in the pack, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Strangers crowd together under any arch, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: A cloak soon weighs as much as a child, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Barrels are set out to fill, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Every slope is as slick as soap, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Stallholders give up and go home, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Cellars begin to flood, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Frogs and snails have the road to themselves, tags: { air: wet, heat: [warm, hot] } }
    - { text: The smell of wet earth is everywhere, tags: { air: wet, heat: [warm, hot] } }
    - { text: "The water is as warm as a bath, and refreshes nobody", tags: { air: wet, heat: hot } }
    - { text: The ground steams at every lull, tags: { air: wet, heat: hot } }
    - { text: Leather grows mould almost as one watches, tags: { air: wet, heat: hot } }
    - { text: Voices seem to come from the wrong side, tags: { air: fog, heat: [freezing, cold, mild, warm, hot] } }
    - { text: It is easy to walk in a circle, tags: { air: fog, heat: [freezing, cold, mild, warm, hot] } }
    - { text: Every post looks like someone waiting, tags: { air: fog, heat: [freezing, cold, mild, warm, hot] } }
    - { text: Bells are rung to guide travellers in, tags: { air: fog, heat: [freezing, cold, mild, warm, hot] } }
    - { text: Smugglers could ask for nothing better, tags: { air: fog, heat: [freezing, cold, mild, warm, hot] } }
    - { text: Archers have nothing to aim at, tags: { air: fog, heat: [freezing, cold, mild, warm, hot] } }
    - { text: A lantern lights nothing but itself, tags: { air: fog, heat: [freezing, cold, mild, warm, hot] } }
    - { text: Carters get down and lead their horses, tags: { air: fog, heat: [freezing, cold, mild, warm, hot] } }
    - text: Nobody goes out without a cloth over the face
      tags: { air: dust, heat: [freezing, cold, mild, warm, hot] }
    - { text: There is grit in every mouthful, tags: { air: dust, heat: [freezing, cold, mild, warm, hot] } }
    - text: The animals turn their backs and refuse to move
      tags: { air: dust, heat: [freezing, cold, mild, warm, hot] }
    - { text: By evening the trail has disappeared, tags: { air: dust, heat: [freezing, cold, mild, warm, hot] } }
generators:
  table.weather:
    locale: en
    state:
      season: { start: spring, values: [spring, summer, autumn, winter] }
      climate: { start: temperate, values: [temperate, cold, arid, tropical] }
      sky:
        start: >-
          {% set asked = {climate: state.climate, season: state.season} %}
          {% set normal = pick('table.weather.normal.by-season', where: asked) %}
          {{ pick('table.weather.change.by-sky', where: {after: 'nothing', rains: normal.rains}) }}
        next: >-
          {% set asked = {climate: state.climate, season: state.season} %}
          {% set normal = pick('table.weather.normal.by-season', where: asked) %}
          {{ pick('table.weather.change.by-sky', where: {after: previous.sky, rains: normal.rains}) }}
        values: [clear, cloudy, overcast, fog, rain, storm]
      # Losing a third of itself each day keeps it within bounds.
      warmth:
        start: "{{ roll('2d5') - 6 }}"
        next: "{{ (previous.warmth * 2 / 3)|round + between(-2, 2) }}"
        min: -7
        max: 7
    vars:
      # A caller's season or climate may not be the state's, so its day has a sky of its own.
      today: >-
        {% if season is defined or climate is defined %}
        {% set asked = {climate: climate ?? state.climate, season: season ?? state.season} %}
        {% set normal = pick('table.weather.normal.by-season', where: asked) %}
        {{ pick('table.weather.change.by-sky', where: {after: 'nothing', rains: normal.rains}) }}
        {% else %}{{ state.sky }}{% endif %}
      season: "{{ season ?? state.season }}"
      climate: "{{ climate ?? state.climate }}"
      degrees: >-
        {% set normal = pick('table.weather.normal.by-season', where: {climate: climate, season: season}) %}
        {{ normal.text + state.warmth + pick('table.weather.kind.by-scene', where: {scene: today}).degrees }}
      heat: >-
        {% if degrees <= 0 %}freezing{% elseif degrees < 10 %}cold{% elseif degrees < 17 %}mild
        {% elseif degrees < 24 %}warm{% else %}hot{% endif %}
      scene: >-
        {% if today == 'storm' and climate == 'arid' %}dust
        {% elseif today == 'storm' and heat == 'freezing' %}blizzard
        {% elseif today == 'rain' and heat == 'freezing' %}snow
        {% else %}{{ today }}{% endif %}
    fields:
      sky: "{{ pick('table.weather.kind.by-scene', where: {scene: scene}) }}"
      temperature: { template: "{{ degrees }}", type: number }
      wind: "{{ pick('table.weather.wind.by-sky', where: {sky: today}) }}"
      description: >-
        {% set air = pick('table.weather.kind.by-scene', where: {scene: scene}).air %}
        {{ pick('table.weather.view.by-scene', where: {scene: scene}) }}.
        {{ pick('table.weather.feel.by-air', where: {air: air, heat: heat}) }}.
