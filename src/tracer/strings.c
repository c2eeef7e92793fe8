/* Private copies of the string functions. A sanitizer's would check the recorder's memory without
 * seeing its lock, and may be called before the sanitizer is ready. */
#include <stddef.h>

size_t strlen(const char *text);
int strcmp(const char *a, const char *b);
char *strstr(const char *text, const char *part);
void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);

size_t strlen(const char *text)
{
    size_t size = 0;
    while (text[size])
        size++;
    return size;
}

int strcmp(const char *a, const char *b)
{
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return (unsigned char)*a - (unsigned char)*b;
}

char *strstr(const char *text, const char *part)
{
    do {
        size_t same = 0;
        while (part[same] && part[same] == text[same])
            same++;
        if (!part[same])
            return (char *)text;
    } while (*text++);
    return NULL;
}

void *memcpy(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}

void *memset(void *to, int byte, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile char *)to)[i] = (char)byte;
    return to;
}
