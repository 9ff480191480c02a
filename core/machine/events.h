/* What the host is told. */
#ifndef TW_MACHINE_EVENTS_H
#define TW_MACHINE_EVENTS_H

#include "machine/machine.h"

tw_value tw_plain_event(tw_arena *arena, const char *kind);
tw_value tw_withdrawn_event(tw_arena *arena, const tw_fiber *fiber);
tw_value tw_present_event(tw_arena *arena, tw_text name, tw_value arguments);
tw_value tw_line_event(tw_arena *arena, tw_machine *machine, const tw_line *line, tw_text text);
tw_value tw_action_event(tw_arena *arena, tw_text key, tw_value arguments, tw_value outcomes);
tw_value tw_trace_event(tw_arena *arena, tw_text trace);
tw_value tw_handler_trace_event(tw_arena *arena, const tw_extension *handler);
tw_value tw_objective_event(tw_arena *arena, tw_machine *machine, const tw_objective *objective);
tw_value tw_end_event(tw_arena *arena, const tw_machine *machine);
tw_value tw_channel_end_event(tw_arena *arena, tw_value channel);

/* The same event with one more field, unless that is null; or with those of `fields`, which is null or a map. */
tw_value tw_with_field(tw_arena *arena, tw_value event, const char *key, tw_value value);
tw_value tw_with_fields(tw_arena *arena, tw_value event, tw_value fields);

/* The same event, marked if it comes from the background or from a channel. */
tw_value tw_from_fiber(tw_arena *arena, const tw_fiber *fiber, tw_value event);

/* The event that a fiber waits on, with its ticket. It borrows nothing from the state. */
tw_value tw_open_event(tw_arena *arena, tw_machine *machine, const tw_fiber *fiber);

/* The same for the line or the choice that a fiber of the foreground has just opened. */
tw_value tw_first_showing(tw_arena *arena, tw_machine *machine, const tw_fiber *fiber, const tw_instruction *opened);

/* The fields that a line, or an option, has when it is shown with these values. */
tw_value tw_worded_line(tw_arena *arena, tw_machine *machine, const tw_line *line, const tw_value *values);
tw_value tw_worded_option(tw_arena *arena, tw_machine *machine, const tw_option *option, const tw_value *values);

/* Sets `enabled`, where it can be known at load. */
void tw_describe_option_ahead(tw_arena *arena, tw_option *option);

/* The arguments of an action: its captured operands, by name. */
tw_value tw_named_operands(tw_arena *arena, const tw_instruction *instruction, tw_value captured);

/* Queues an event that needs no answer. */
void tw_post(tw_machine *machine, tw_value event);

/* Whether one of that kind is queued, other than a channel's. */
bool tw_is_queued(const tw_machine *machine, const char *kind);

/* A `present` event from a performance: one that is only told, and one that the fiber waits on unless it is skipped.
 * The second returns whether the performance is over. */
void tw_notify(tw_machine *machine, const tw_fiber *fiber, const char *name, tw_pairs arguments);
bool tw_present(tw_machine *machine, tw_fiber *fiber, const char *name, tw_pairs arguments);

/* The `perform` of a behaviour that only puts its question. */
bool tw_ask_host(tw_machine *machine, tw_fiber *fiber, const void *data);

/* After a load or an undo, queues where the game stands: `withdrawals` as they are; then, marked as resumed, `setting`
 * and the open scenes; then what was queued already. Both are sequences of events. */
void tw_post_resumption(tw_machine *machine, tw_value withdrawals, tw_value setting);

#endif
