/* Describes every terminal as one that takes ANSI's escapes, as the command line's colours do. The executable then
 * needs neither ncurses nor the system's descriptions of terminals. */
#include "termcap.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static const char *const escapes[][2] = {
    {"bl", "\a"},       {"cd", "\033[J"},   {"ce", "\033[K"},   {"cl", "\033[H\033[2J"}, {"nd", "\033[C"},
    {"up", "\033[A"},   {"DC", "\033[%dP"}, {"IC", "\033[%d@"}, {"LE", "\033[%dD"},      {"RI", "\033[%dC"},
    {"UP", "\033[%dA"}, {"kh", "\033[1~"},  {"@7", "\033[4~"},  {"kD", "\033[3~"}};

/* libedit asks for no more than one terminal. */
static bool is_dumb;

int tgetent(char *buffer, const char *terminal) {
  buffer[0] = '\0';
  is_dumb = strcmp(terminal, "dumb") == 0;
  return 1;
}

/* A line wraps by itself, but not until the next character is written. */
int tgetflag(const char *name) { return strcmp(name, "am") == 0 || (!is_dumb && strcmp(name, "xn") == 0); }

/* libedit then asks the terminal for its size. */
int tgetnum(const char *name) {
  (void)name;
  return -1;
}

char *tgetstr(const char *name, char **area) {
  (void)area;
  for (size_t index = 0; !is_dumb && index < sizeof escapes / sizeof *escapes; index++)
    if (strcmp(escapes[index][0], name) == 0) return (char *)escapes[index][1];
  return NULL;
}

char *tgoto(const char *format, int column, int row) {
  static char escape[32];
  (void)column;
  (void)snprintf(escape, sizeof escape, format, row);
  return escape;
}

int tputs(const char *text, int lines, int (*put)(int)) {
  (void)lines;
  for (; text && *text; text++) put(*text);
  return 0;
}
