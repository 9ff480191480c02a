/* Which Yarn nodes lead to which. The members of a group count as one node, under their title. */
#include "front/yarn/compiler.h"
#include "front/yarn/yarn_claims.h"

typedef struct link_finder {
  tw_arena *arena;
  tw_yarn_links links;
  tw_names *targets; /* of the node that is being read */
} link_finder;

static void note_link(void *user, const tw_yarn_statement *statement) {
  link_finder *find = user;
  if (statement->form != TW_STATEMENT_JUMP && statement->form != TW_STATEMENT_DETOUR) return;
  tw_text target = tw_written_target(statement);
  if (target.length)
    tw_names_intern(find->arena, find->targets, target);
  else if (!find->links.computed.source)
    find->links.computed = statement->position;
}

tw_yarn_links tw_links_of_yarn(const tw_yarn *yarn) {
  link_finder find = {.arena = yarn->scratch};
  TW_EACH(const tw_checked_node, node, yarn->check.nodes) {
    find.targets = tw_names_item(find.arena, &find.links.targets, node->syntax->title, sizeof *find.targets);
    tw_walk_statements(node->syntax->body, note_link, &find);
  }
  return find.links;
}
