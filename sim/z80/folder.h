/* A folder of the host's, seen as CP/M files of 128-byte records. It shows only the regular files
 * that CP/M can name, and never follows a symbolic link. */
#ifndef Z80_FOLDER_H
#define Z80_FOLDER_H

#include "support/problem.h"
#include "z80/file_name.h"

enum { RECORD_BYTES = 128 };

typedef struct {
    cpm_name name;
    host_name host;
    uint64_t bytes;
    bool read_only;
} folder_file;

typedef struct {
    const char *path;
    int descriptor;
    folder_file *files; /* as last listed, in order of name */
    size_t count;
    char last_warning[128];
} folder;

static inline uint64_t records_in(const folder_file *file) {
    return (file->bytes + RECORD_BYTES - 1) / RECORD_BYTES;
}

bool folder_open(folder *drive, const char *path, problem *why);
void folder_close(folder *drive);

/* Lists the files afresh, which makes every pointer to one stale. */
bool folder_list(folder *drive, problem *why);

/* The first match, or NULL. It is a problem if another file's name differs only in letter case. */
folder_file *folder_find(folder *drive, cpm_name pattern, problem *why);

/* CP/M cannot tell a program why a call failed, so each of these warns the user when it returns
 * false. To make a file that exists is to empty it. */
bool folder_make(folder *drive, cpm_name name, const folder_file *existing);
bool folder_delete(folder *drive, const folder_file *file);
bool folder_rename(folder *drive, const folder_file *file, cpm_name name);
bool folder_protect(folder *drive, const folder_file *file, bool read_only);
bool folder_write(folder *drive, folder_file *file, uint32_t record,
                  const uint8_t bytes[RECORD_BYTES]);

/* A last record that is not full is padded with Ctrl-Z. */
bool folder_read(folder *drive, const folder_file *file, uint32_t record,
                 uint8_t bytes[RECORD_BYTES], problem *why);

#endif
