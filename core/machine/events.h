/* What the host is told. */
#ifndef TW_MACHINE_EVENTS_H
#define TW_MACHINE_EVENTS_H

#include "machine/machine.h"

tw_value tw_plain_event(tw_arena *arena, const char *kind);
tw_value tw_room_event(tw_arena *arena, const tw_machine *machine);
tw_value tw_withdrawn_event(tw_arena *arena, const tw_fiber *fiber);
tw_value tw_warning_event(tw_arena *arena, tw_text message);
tw_value tw_present_event(tw_arena *arena, const tw_presentation *presentation);
tw_value tw_line_event(tw_arena *arena, const tw_line *line, tw_text text);
tw_value tw_error_event(tw_arena *arena, const tw_error *error);

/* The event that a fiber waits on, with its ticket. It borrows nothing from the state. */
tw_value tw_open_event(tw_arena *arena, const tw_machine *machine, const tw_fiber *fiber);

/* The arguments of an action: its captured operands, by name. */
tw_value tw_named_operands(tw_arena *arena, const tw_instruction *instruction, tw_value captured);

/* The same event, marked as one that the host may have seen before. */
tw_value tw_resumed(tw_arena *arena, tw_value event);

/* Queues an event that needs no answer. */
void tw_post(tw_machine *machine, tw_value event);

/* After a load or an undo: queues where the game stands, unless that is about to be told anyway. */
void tw_post_resumption(tw_machine *machine);

#endif
