#include "system/disk.h"

#include "base/wide_windows.h"
#include <direct.h>
#include <errno.h>
#include <string.h>

static bool fail(int cause) {
  errno = cause;
  return false;
}

bool tw_file_status_of(const char *path, tw_file_status *status) {
  HANDLE file = tw_open_to_examine(path);
  if (file == INVALID_HANDLE_VALUE) return fail(ENOENT);
  BY_HANDLE_FILE_INFORMATION about = {0};
  bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about);
  CloseHandle(file);
  const char *kind = tw_is_folder(about.dwFileAttributes) ? "folder" : "file";
  *status = (tw_file_status){is_on_disk ? kind : "other", about.dwVolumeSerialNumber,
                             (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow,
                             (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow,
                             !(about.dwFileAttributes & FILE_ATTRIBUTE_READONLY)};
  return true;
}

/* Windows gives \\?\C:\folder, or \\?\UNC\server\folder for \\server\folder. */
bool tw_real_path(const char *path, char real[TW_LONGEST_PATH]) {
  tw_wide_path found;
  HANDLE file = tw_open_to_examine(path);
  DWORD length = GetFinalPathNameByHandleW(file, found.letters, TW_LONGEST_WIDE_PATH, 0);
  CloseHandle(file);
  if (!length || length >= TW_LONGEST_WIDE_PATH) return fail(ENOENT);
  wchar_t *plain = found.letters + wcslen(L"\\\\?\\");
  if (wcsncmp(plain, L"UNC\\", wcslen(L"UNC\\")) == 0) *(plain += wcslen(L"UN")) = L'\\';
  if (!tw_narrow(plain, real, TW_LONGEST_PATH)) return fail(ENAMETOOLONG);
  for (char *slash = strchr(real, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
  return true;
}

bool tw_read_link(const char *path, char target[TW_LONGEST_PATH]) {
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileW(TW_WIDE(path), &entry);
  if (search == INVALID_HANDLE_VALUE) return fail(ENOENT);
  FindClose(search);
  bool is_link = entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && entry.dwReserved0 == IO_REPARSE_TAG_SYMLINK;
  return is_link ? tw_real_path(path, target) : fail(EINVAL);
}

/* A new file takes its permissions from its folder. */
bool tw_copy_mode(const char *model, const char *path) {
  (void)model, (void)path;
  return true;
}

bool tw_make_folder(const char *path) { return _wmkdir(TW_WIDE(path)) == 0; }

bool tw_replace_file(const char *from, const char *to) {
  return MoveFileExW(TW_WIDE(from), TW_WIDE(to), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) || fail(EACCES);
}
