#include "system/process.h"

#include "base/wide_windows.h"
#include "system/disk.h"
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

/* The console outlasts the process, so it is left as it was found. Its handler can be told nothing in any other way. */
static UINT outer_code_page;
static HANDLE console;
static DWORD outer_mode;
static const char *volatile unfinished_file = "";

static HANDLE handle_of(FILE *file) {
  return (HANDLE)_get_osfhandle(_fileno(file)); // NOLINT(performance-no-int-to-ptr)
}

static void restore_console(void) {
  (void)fflush(NULL);
  SetConsoleOutputCP(outer_code_page);
  SetConsoleMode(console, outer_mode);
}

/* A file that is open cannot be removed. The standard streams are not among those that this closes. */
static BOOL WINAPI stop(DWORD signal) {
  (void)signal;
  if (*unfinished_file) {
    _fcloseall();
    DeleteFileW(TW_WIDE(unfinished_file));
  }
  if (console) restore_console();
  return FALSE;
}

/* Streams carry the same bytes as on any other system, and a console shows them as UTF-8, with colours. */
void tw_prepare_process(void) {
  /* Only in text mode does Ctrl-Z end what is typed. */
  if (!tw_is_terminal(stdin)) _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  SetConsoleCtrlHandler(stop, TRUE);
  if (!tw_is_terminal(stdout) && !tw_is_terminal(stderr)) return;
  /* Each write then reaches the console whole, and no character is cut in two. */
  if (tw_is_terminal(stdout)) (void)setvbuf(stdout, NULL, _IONBF, 0);
  (void)setvbuf(stderr, NULL, _IONBF, 0);
  console = handle_of(tw_is_terminal(stdout) ? stdout : stderr);
  outer_code_page = GetConsoleOutputCP();
  GetConsoleMode(console, &outer_mode);
  (void)atexit(restore_console);
  SetConsoleOutputCP(CP_UTF8);
  DWORD mode = outer_mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
  SetConsoleMode(console, mode & ~(DWORD)DISABLE_NEWLINE_AUTO_RETURN);
}

/* _isatty would take NUL for one too. */
bool tw_is_terminal(FILE *file) {
  DWORD mode;
  return GetConsoleMode(handle_of(file), &mode);
}

int tw_terminal_columns(FILE *file) {
  CONSOLE_SCREEN_BUFFER_INFO about;
  return GetConsoleScreenBufferInfo(handle_of(file), &about) ? about.srWindow.Right - about.srWindow.Left + 1 : 0;
}

bool tw_sync_file(FILE *file) { return _commit(_fileno(file)) == 0; }

long tw_process_id(void) { return (long)GetCurrentProcessId(); }

const char *tw_engine_file(void) {
  static char path[TW_LONGEST_PATH];
  tw_wide_path found;
  DWORD length = GetModuleFileNameW(GetModuleHandleW(L"libtalewick.dll"), found.letters, TW_LONGEST_WIDE_PATH);
  return length && length < TW_LONGEST_WIDE_PATH && tw_narrow(found.letters, path, sizeof path) ? path : NULL;
}

double tw_seconds(void) { return (double)GetTickCount64() / 1000; }

void tw_remove_if_stopped(const char *path) { unfinished_file = path; }
