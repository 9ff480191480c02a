/* The functions by which libedit learns what the terminal can do. */
#ifndef TW_LIBRARIES_TERMCAP_H
#define TW_LIBRARIES_TERMCAP_H

int tgetent(char *buffer, const char *terminal);
int tgetflag(const char *name);
int tgetnum(const char *name);
char *tgetstr(const char *name, char **area);
char *tgoto(const char *format, int column, int row);
int tputs(const char *text, int lines, int (*put)(int));

#endif
