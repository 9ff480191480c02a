/* A prop's animations. One that plays once is a list; one that loops is a script that the host never sees. */
#include "adventure/play/stage.h"
#include "base/number.h"
#include "front/adventure/adventure_compiler.h"
#include "machine/events.h"

typedef tw_adventure_compiler compiler;

enum { MOST_FRAMES = 100000 };

typedef struct frame {
  const tw_thing *prop;
  const tw_animation *animation;
  uint32_t index; /* TW_NONE after the last */
} frame;

/* An animation that was stopped or replaced shows no more frames, though their commands still run. */
static bool show_frame(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const frame *shown = data;
  const tw_animation *animation = shown->animation;
  if (!tw_text_equal(tw_string_text(tw_aspect_of(machine, shown->prop, TW_POSE)), animation->name)) return true;
  if (shown->index == TW_NONE) {
    tw_stop_animation(machine, fiber, shown->prop);
    return true;
  }
  tw_value image = animation->frames.as.items[shown->index];
  tw_set_aspect(machine, shown->prop, TW_IMAGE, image);
  if (animation->loop || tw_top_frame(fiber)->skipped) return true;
  tw_pairs arguments = tw_about(machine, "prop", shown->prop);
  tw_put(&machine->scratch, &arguments, "frame", tw_integer(shown->index));
  tw_put(&machine->scratch, &arguments, "img", image);
  tw_notify(machine, fiber, "frame", arguments);
  return true;
}

uint32_t tw_expect_frame(tw_context *context, const tw_node *node) {
  tw_value number;
  size_t read = tw_read_number(node->key, &number);
  if (!read || read < node->key.length || number.type != TW_INTEGER || number.as.integer < 0 ||
      number.as.integer > MOST_FRAMES)
    tw_raise(context, "InvalidDefinition", tw_key_position(node),
             TW_FAULT("frame-invalid", "\"{frame:%s}\" is not a frame's number, which counts from 0",
                      "write a whole number"),
             node->key.bytes);
  return (uint32_t)number.as.integer;
}

void tw_declare_animation(compiler *compile, tw_thing *prop, const tw_node *node) {
  tw_note_key(compile, "animation", node);
  const tw_node *frames = tw_child(node, "frames");
  tw_animation made = {node->key, tw_node_to_value(compile->arena, frames),
                       .frames_per_second = tw_get_number(node, "fps", TW_USUAL_FRAME_RATE)};
  tw_text key = tw_arena_print(compile->arena, "anim:%s.%s.%s", compile->scope.bytes, prop->id.bytes, node->key.bytes);
  if (tw_get_boolean(node, "loop")) {
    tw_script *loop = tw_new_script(compile, key, TW_ANIMATION);
    loop->loops = loop->is_manual = true;
    made.loop = loop;
  } else {
    made.block = tw_program_block(compile->program, "%s", key.bytes);
  }
  *(tw_animation *)tw_names_item(compile->arena, &prop->animations, node->key, sizeof made) = made;
}

static void add_frame(compiler *compile, tw_block *block, tw_position position, frame shown) {
  static const tw_behaviour showing = {"frame", .perform = show_frame};
  frame *kept = TW_NEW(compile->arena, frame);
  *kept = shown;
  tw_instruction *instruction = tw_add_performance(compile->program, block, position, &showing, kept);
  instruction->fingerprint = tw_hash_number(instruction->fingerprint, shown.index);
}

static void check_frame_commands(compiler *compile, const tw_animation *animation, const tw_node *list) {
  if (tw_expect_frame(compile->context, list) >= animation->frames.length)
    tw_raise(compile->context, "InvalidDefinition", tw_key_position(list),
             TW_FAULT("frame-out-of-range", "the frames of \"{animation:%s}\" are 0 to {last:%u}",
                      "write a frame from 0 to {last}"),
             animation->name.bytes, animation->frames.length - 1);
  TW_EACH_SOUND(command, list) {
    if (animation->loop && !tw_child(command, "sfx") && !tw_child(command, "shake"))
      tw_reject(compile->context, command,
                TW_FAULT("frame-command-forbidden",
                         "the frames of an animation that loops can run only \"sfx\" and \"shake\"",
                         "move this command, or remove \"loop\""));
  }
}

void tw_compile_animation(compiler *compile, const tw_thing *prop, const tw_node *node) {
  const tw_animation *animation = tw_names_get(&prop->animations, node->key);
  if (!animation) return;
  tw_compiler_position outside = compile->at;
  tw_note_within(compile, tw_find_definition(compile, "animation", node->key));
  const char *room = compile->scope.bytes, *id = prop->id.bytes, *name = node->key.bytes;
  const tw_node *lists = tw_child(node, "at");
  TW_EACH_CHILD(list, lists) check_frame_commands(compile, animation, list);
  tw_block *block = (tw_block *)animation->block;
  if (animation->loop)
    block =
        tw_add_step(compile, animation->loop, node->position, tw_text_of("frames"), (tw_script_step){.room = TW_NONE})
            ->block;
  for (uint32_t index = 0; index < animation->frames.length; index++) {
    add_frame(compile, block, node->position, (frame){prop, animation, index});
    TW_EACH_CHILD(list, lists) {
      if (tw_expect_frame(compile->context, list) != index) continue;
      tw_compile_list(compile, block, list,
                      (tw_list_path){TW_PATH(compile, "%s:prop.%s.%s.%u", room, id, name, index),
                                     TW_TEXT_PATH(compile, "room:%s/props.%s.anims.%s.at[%u]", room, id, name, index)});
    }
    tw_instruction *pause = tw_add_instruction(compile->program, block, TW_OP_WAIT, node->position);
    pause->as.milliseconds = 1000 / animation->frames_per_second;
    pause->fingerprint = tw_hash_number(pause->fingerprint, index);
  }
  if (!animation->loop) add_frame(compile, block, node->position, (frame){prop, animation, TW_NONE});
  compile->at = outside;
}
