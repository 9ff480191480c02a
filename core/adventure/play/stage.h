/* Where things stand and how they move. No condition reads any of it. */
#ifndef TW_ADVENTURE_STAGE_H
#define TW_ADVENTURE_STAGE_H

#include "adventure/play/play.h"
#include "adventure/walking/walk_map.h"

/* In units a second. */
enum { TW_WALKING_SPEED = 150 };

/* ---- geometry.c ---- */

tw_value tw_point_value(tw_arena *arena, tw_point point);

/* Unknown unless `value` is a pair of numbers, since it may come from a save. */
tw_point tw_point_in(tw_value value);
double tw_bounded(tw_value number, double fallback);

/* Where a thing is when nothing moves it. */
tw_point tw_resting_point(tw_machine *machine, const tw_thing *thing);

/* Where one stands to act on it; where a throw at it lands. */
tw_point tw_approach_point(tw_machine *machine, const tw_thing *thing);
tw_point tw_spot_of(tw_machine *machine, const tw_thing *thing);

/* ---- figures.c ---- */

/* A pose, a facing or an image that a command has set; else null. */
tw_value tw_aspect_of(const tw_machine *machine, const tw_thing *thing, tw_aspect aspect);
void tw_set_aspect(tw_machine *machine, const tw_thing *thing, tw_aspect aspect, tw_value value);

/* An unknown point sends it back to where the layout has it. */
void tw_put_at(tw_machine *machine, const tw_thing *thing, tw_point point);

tw_value tw_pose_of(const tw_machine *machine, const tw_thing *figure);
tw_value tw_facing_of(const tw_machine *machine, const tw_thing *figure);

/* "left" or "right" for a figure that looks at a point; the way that it faces already if either is unknown. */
tw_value tw_facing_towards(tw_machine *machine, const tw_thing *figure, tw_point point);
void tw_face(tw_machine *machine, const tw_fiber *fiber, const tw_thing *figure, tw_value facing);

/* The same with no event, for a turn that is part of a walk. */
void tw_turn(tw_machine *machine, const tw_thing *figure, tw_value facing);

/* A null pose is the figure's usual one. */
void tw_pose(tw_machine *machine, const tw_fiber *fiber, const tw_thing *figure, tw_value pose);

/* Puts a prop back to its own image, if it is playing anything. */
void tw_stop_animation(tw_machine *machine, const tw_fiber *fiber, const tw_thing *prop);

/* The first arguments of an event about a thing: its id under `key`, and its room. */
tw_pairs tw_about(tw_machine *machine, const char *key, const tw_thing *thing);

/* Like tw_present, but nothing is waited for in a room that is not on show. */
bool tw_show(tw_machine *machine, tw_fiber *fiber, const tw_thing *thing, const char *name, tw_pairs arguments);

/* Stops the player where they have got to, on a walk of their own that is not `spared`'s. An action that they were
 * walking to is cancelled. */
void tw_halt_player(tw_machine *machine, const tw_fiber *spared);

/* Puts a figure somewhere for a command, which takes the player off any walk of their own. */
void tw_move_figure(tw_machine *machine, const tw_fiber *fiber, const tw_thing *figure, tw_point point);

/* ---- motion.c: the open events are the record of what is moving ---- */

typedef struct tw_bearing {
  tw_point point;
  double angle;
  bool moving;
  tw_value pose; /* that a walk or an `anim` holds it in, else null */
  tw_value facing;
  tw_value heading, link; /* null unless it is walking; unless that is over a link */
} tw_bearing;

#define TW_NOW (-1.0)
tw_bearing tw_bearing_of(tw_machine *machine, const tw_thing *thing, double time);

/* The same for many things, with the open events read only once. The motions are in scratch memory. */
typedef struct tw_motions tw_motions;
const tw_motions *tw_read_motions(tw_machine *machine, double time);
tw_bearing tw_bearing_among(const tw_motions *motions, const tw_thing *thing);

static inline tw_point tw_position_of(tw_machine *machine, const tw_thing *thing) {
  return tw_bearing_of(machine, thing, TW_NOW).point;
}

/* The `remainder` of every behaviour whose event lasts for its `ms`. */
tw_value tw_rest_of_motion(tw_arena *arena, tw_value event, double elapsed);

/* The left edge of the screen: now, and kept within the current room. */
double tw_camera_edge(tw_machine *machine);
double tw_clamp_camera(const tw_machine *machine, double edge);

/* ---- walking.c ---- */

typedef struct tw_walk {
  const tw_thing *figure, *target; /* `target` may be NULL */
  tw_point from, to;               /* either may be unknown, and then the path is empty */
  tw_value facing;                 /* on setting off */
  tw_walk_path path;
} tw_walk;

/* The path is in scratch memory. It is straight where the room has no walk area. */
tw_walk_path tw_plan_walk(tw_machine *machine, const tw_room *room, tw_edge ends, tw_walk_ending ending);
double tw_length_of_walk(const tw_walk_path *path);

/* Puts a bearing `distance` along the path. Its `facing` must be the one that it has before the path. */
void tw_advance_along(const tw_walk_path *path, double distance, tw_bearing *bearing);

/* A walk from where the figure is now. Nothing changes until tw_begin_walk, which moves the figure at once and shows it
 * walking there. That returns whether the walk is over. */
tw_walk tw_prepare_walk(tw_machine *machine, const tw_thing *figure, tw_point goal, tw_walk_ending ending);
bool tw_begin_walk(tw_machine *machine, tw_fiber *fiber, const tw_walk *walk);

/* The arguments of its `walk` event. */
tw_pairs tw_describe_walk(tw_machine *machine, const tw_walk *walk);

/* These take such arguments, and a share of the walk's time. The second gives `from`, `facing`, `points` and `links` for
 * what is left. */
void tw_apply_walk(tw_arena *scratch, tw_value arguments, double share, tw_bearing *bearing);
tw_pairs tw_rest_of_walk(tw_arena *arena, tw_value arguments, double share);

/* ---- strides.c: a character on a route walks a stride at each beat ---- */

typedef struct tw_leg {
  const tw_thing *figure;
  const tw_thing *exit; /* or NULL, for `point` */
  tw_point point;
} tw_leg;

extern const tw_behaviour tw_setting_off, tw_striding;

/* NULL unless the fiber is a route between two strides. */
const tw_leg *tw_leg_of(const tw_fiber *fiber);

/* Carries that route's figure on from its last stride, so that it moves smoothly. */
void tw_apply_stride(tw_machine *machine, const tw_fiber *route, tw_bearing *bearing);

#endif
