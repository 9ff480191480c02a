/* The methods of a handler's `game` that are about rooms. */
#ifndef TW_ADVENTURE_ROOM_METHODS_H
#define TW_ADVENTURE_ROOM_METHODS_H

#include "machine/game_methods.h"

extern const tw_game_method tw_room_methods[];

#endif
