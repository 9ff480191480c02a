-- The background of each room, by its `decor`. `behind` is drawn before the room's things, and `before` over them.
return {
  kitchen = require "art.rooms.kitchen",
  yard = require "art.rooms.yard",
  winding = require "art.rooms.winding",
  jetty = require "art.rooms.jetty",
  lamp = require "art.rooms.lamp",
}
