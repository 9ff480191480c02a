#include "base/platform.h"

#include "base/text.h"
#include "base/wide_windows.h"
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <wchar.h>

FILE *tw_platform_open_file(const char *path) {
  tw_wide_path room;
  const wchar_t *wide = tw_widen(path, &room);
  FILE *file = _wfopen(wide, L"rb");
  if (!file && tw_is_folder(GetFileAttributesW(wide))) errno = EISDIR;
  return file;
}

bool tw_platform_list_folder(void *user, const char *path, tw_sink sink) {
  (void)user;
  tw_wide_path pattern;
  if (!tw_is_folder(GetFileAttributesW(tw_widen(path, &pattern)))) return false;
  if (wcscat_s(pattern.letters, TW_LONGEST_WIDE_PATH - 2, L"\\*") != 0) return false;
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileW(pattern.letters, &entry);
  if (search == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_FILE_NOT_FOUND;
  char name[3 * MAX_PATH];
  while (tw_narrow(entry.cFileName, name, sizeof name) && sink.write(sink.user, name, strlen(name)))
    if (!FindNextFileW(search, &entry)) break;
  FindClose(search);
  return true;
}

/* In ticks of 100 nanoseconds, as files' times are. */
static int64_t now(void) {
  FILETIME time;
  GetSystemTimeAsFileTime(&time);
  return (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

/* The time of the latest change counts too, since a program can set that of the latest write back. */
void tw_stamp_disk_file(void *user, const char *path, tw_sink sink) {
  (void)user;
  int64_t settled = now() - (TW_SECONDS_TO_SETTLE + 1) * INT64_C(10000000);
  HANDLE file = tw_open_to_examine(path);
  FILE_BASIC_INFO times;
  BY_HANDLE_FILE_INFORMATION about;
  bool is_known = GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times) &&
                  GetFileInformationByHandle(file, &about) && !tw_is_folder(about.dwFileAttributes);
  CloseHandle(file);
  if (!is_known || times.LastWriteTime.QuadPart >= settled || times.ChangeTime.QuadPart >= settled) return;
  const int64_t facts[] = {about.dwVolumeSerialNumber, about.nFileIndexHigh,         about.nFileIndexLow,
                           about.nFileSizeLow,         times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart};
  sink.write(sink.user, (const char *)facts, sizeof facts);
}

uint64_t tw_platform_entropy(void) {
  LARGE_INTEGER counter;
  QueryPerformanceCounter(&counter);
  return tw_hash_number(tw_hash_number((uint64_t)now(), (uint64_t)counter.QuadPart), GetCurrentProcessId());
}

bool tw_locale_open(tw_locale *locale) {
  *locale = (tw_locale){0};
  return true;
}

void tw_locale_close(tw_locale *locale) { (void)locale; }

void tw_locale_enter(tw_locale *locale) {
  const wchar_t *name = _wsetlocale(LC_ALL, NULL);
  locale->outer = wcscmp(name, L"C") == 0 ? NULL : _wcsdup(name);
  if (!locale->outer) return;
  locale->outer_mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
  _wsetlocale(LC_ALL, L"C");
}

void tw_locale_leave(tw_locale *locale) {
  if (!locale->outer) return;
  _wsetlocale(LC_ALL, locale->outer);
  _configthreadlocale(locale->outer_mode);
  free(locale->outer);
}
