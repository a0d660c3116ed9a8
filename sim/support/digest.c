#include "support/digest.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

static void add(digest *sum, const void *bytes, size_t count) {
    sum->crc = crc32_z(sum->crc, bytes, count);
    sum->adler = adler32_z(sum->adler, bytes, count);
}

void digest_string(digest *sum, const char *string) {
    add(sum, string, strlen(string) + 1);
}

void digest_file(digest *sum, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return;
    char block[1 << 14];
    for (size_t count; (count = fread(block, 1, sizeof block, file)) > 0;)
        add(sum, block, count);
    fclose(file);
}

void digest_stamp(digest *sum, const char *path) {
    struct stat facts;
    if (stat(path, &facts))
        return;
    const long long stamp[] = {facts.st_size, facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec};
    add(sum, stamp, sizeof stamp);
}

bool same_digest(digest one, digest other) {
    return one.crc == other.crc && one.adler == other.adler;
}

text digest_text(digest sum) {
    text out = {0};
    text_addf(&out, "%08lx%08lx", sum.crc, sum.adler);
    return out;
}
