/* Paths on Windows. Its narrow functions read them in the code page of the host's program, so only the wide ones do. */
#ifndef TW_BASE_WIDE_WINDOWS_H
#define TW_BASE_WIDE_WINDOWS_H

#include <stdbool.h>
#include <windows.h>

enum { TW_LONGEST_WIDE_PATH = 4096 };

typedef struct tw_wide_path {
  wchar_t letters[TW_LONGEST_WIDE_PATH];
} tw_wide_path;

/* One that is too long, or is not UTF-8, becomes the empty path, which names nothing. */
static inline const wchar_t *tw_widen(const char *path, tw_wide_path *room) {
  bool fits = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, room->letters, TW_LONGEST_WIDE_PATH);
  return fits ? room->letters : L"";
}

/* The result lasts until the end of the block. */
#define TW_WIDE(path) tw_widen(path, &(tw_wide_path){{0}})

/* False if it does not fit. */
static inline bool tw_narrow(const wchar_t *wide, char *text, size_t size) {
  return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)size, NULL, NULL) > 0;
}

static inline bool tw_is_folder(DWORD attributes) {
  return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

/* Opens a file or a folder only to ask about it, which keeps no other program from using it. */
static inline HANDLE tw_open_to_examine(const char *path) {
  return CreateFileW(TW_WIDE(path), FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                     OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

#endif
