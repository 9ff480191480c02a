# A magic item: a form and a power make its name, and a look and a mark its appearance. Each use spends one charge.
# The lists are drawn independently, so a power, a look, a mark or a quirk must suit every form: any small, solid thing.
# A power's text ends the item's name, and its `effect` says what one charge does.
lists:
  table.magic-item.form:
    - ring
    - lantern
    - key
    - bell
    - comb
    - dagger
    - chess piece
    - goblet
    - flute
    - brooch
    - mask
    - thimble
    - spoon
    - wand
    - horn
    - bracelet
    - spindle
    - buckle
    - inkpot
    - amulet
    - snuffbox
    - spur
    - whistle
    - spinning top
  table.magic-item.power:
    - text: of the Second Guest
      effect: makes any host certain that you were invited
    - text: of Borrowed Hours
      effect: lets you go a night without sleep, while someone you name sleeps twice as long
    - text: of the Low Tide
      effect: draws the water back from twenty paces of river or lake for a hundred breaths
    - text: of the Last Word
      effect: makes a corpse repeat the last thing it heard
    - text: of the Patient Mason
      effect: opens a gap in any wall, which then rebuilds itself stone by stone
    - text: of Yesterday
      effect: shows a room as it was at this hour the day before
    - text: of the Scapegoat
      effect: passes your next wound to the nearest thing you own
    - text: of Thistledown
      effect: makes one load, up to a full cart, as light as a loaf until sunset
    - text: of the Crow's Bargain
      effect: makes a bird answer three questions truthfully in return for a meal
    - text: of the Cold Hearth
      effect: puts out every flame within earshot, and keeps the heat for you to release later
    - text: of the Tollkeeper
      effect: stops anyone crossing a line you draw until they have paid you a coin
    - text: of the Stray Shadow
      effect: sends your shadow off to eavesdrop for an hour
    - text: of Sour Milk
      effect: gives every lie you hear in the next hour a foul taste
    - text: of the Long Stair
      effect: turns ten paces of smoke or mist into solid steps
    - text: of the Wrong Road
      effect: leads your tracks off in a direction you did not take
    - text: of the Mended Hour
      effect: makes one thing broken today whole again, until midnight
    - text: of the Poor Cousin
      effect: makes you look too poor to rob and too dull to question
    - text: of Sudden Summer
      effect: brings one plant through ten years of growth in a minute
    - text: of the Held Breath
      effect: halts one falling thing in midair for as long as you do not breathe
    - text: of the Ferryman
      effect: makes any door, table or coffin float and steer like a boat for a day
    - text: of the Far Whisper
      effect: carries a dozen words to anyone with whom you have shared a meal
    - text: of the Rusted Oath
      effect: ages one lock, hinge or blade by a century
    - text: of the Changeling
      effect: swaps your face with that of a willing person until either of you sleeps
    - text: of the Homing Bee
      effect: tugs towards the true owner of whatever you touch it to
  table.magic-item.look:
    - carved from yellowed bone
    - cast in bronze gone green
    - made of black glass that reflects nothing
    - whittled from driftwood
    - forged from melted coins whose faces still show
    - cut from a single piece of amber
    - made of gold-seamed porcelain
    - hammered out of pitted sky-iron
    - shaped from ice that never melts
    - cast in tarnished silver
    - covered in tiny fish scales
    - made of cheap tin painted to look like gold
    - grown from red coral
    - lacquered the blue of a beetle's wing
    - cut from slate as thin as eggshell
    - made of wax as hard as steel
    - turned from bog oak
    - plated in mother-of-pearl
    - moulded from the red clay of a grave
    - wrought in copper that never stops sweating
  table.magic-item.mark:
    - with seven names scratched on it and six struck out
    - with a pawnbroker's ticket still attached
    - with a child's tooth set in one side
    - with a tiny eye that is shut in daylight
    - with a royal crest half filed away
    - with a scorch mark in the shape of a hand
    - with a lock of grey hair knotted round it
    - with a line of script that crawls away from your finger
    - with deep bite marks at one edge
    - with a map of no known coast etched on it
    - with a living sprig of moss in a crack
    - with an empty setting where a gem once sat
    - with a temple's lead seal hanging from it
    - with a row of notches that is longer each spring
    - with a faded wedding ribbon tied to it
    - with a maker's mark dated next year
    - with a vein that pulses faintly
    - with an apology engraved in very small letters
    - with a barnacle that will not come off
    - with one spot worn smooth by anxious thumbs
  table.magic-item.quirk:
    - It hums when someone nearby is about to leave
    - Cats follow whoever carries it, at a respectful distance
    - It works only if asked politely
    - Each use turns a lock of its bearer's hair white
    - It is never quite where it was left
    - Its bearer dreams the errands of a previous owner
    - It smells of baking bread when danger is near
    - It grows heavy in the presence of its bearer's creditors
    - It snores faintly between uses
    - After each use, its bearer can only whisper for an hour
    - It sulks for a day if another magic item is used first
    - Children always know what it does
    - It weeps salt water on holy ground
    - Its shadow is that of a much larger object
    - It rolls or slides northwards when set down
    - A light rain follows within an hour of each use
    - It cannot be sold, only lost in a wager or given away
    - It repeats its bearer's last word in a doubtful tone
    - Its bearer's reflection runs a moment late
    - It regains a charge at every funeral it attends
    - After each use, its bearer can taste nothing until dawn
    - It screams if dropped
generators:
  table.magic-item:
    locale: en
    fields:
      name: >-
        {% set power = pick('table.magic-item.power') %}
        {{ pick('table.magic-item.form')|upper_first }} {{ power }}: {{ power.effect }}.
      appearance: "{{ pick('table.magic-item.look')|upper_first }}, {{ pick('table.magic-item.mark') }}."
      quirk: "{{ pick('table.magic-item.quirk') }}."
      charges: "{{ roll('1d6+1') }}"
