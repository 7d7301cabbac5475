#include "sandbox/sandbox.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>

void tail_append(Tail *tail, const char *text, size_t length) {
    size_t added = length < TAIL_SIZE ? length : TAIL_SIZE;
    size_t kept = tail->length < TAIL_SIZE - added ? tail->length : TAIL_SIZE - added;
    memmove(tail->text, tail->text + tail->length - kept, kept);
    memcpy(tail->text + kept, text + length - added, added);
    tail->length = kept + added;
}

void tail_push(lua_State *L, const Tail *tail) {
    if (tail->length > 0 && tail->length <= TAIL_SIZE)
        lua_pushlstring(L, tail->text, tail->length);
    else
        lua_pushnil(L);
}

double clock_seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void define_type(lua_State *L, const char *name, const luaL_Reg *methods, lua_CFunction collect) {
    luaL_newmetatable(L, name);
    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    lua_setfield(L, -2, "__index");
    luaL_setfuncs(L, (luaL_Reg[]){{"__gc", collect}, {"__close", collect}, {NULL, NULL}}, 0);
    lua_pop(L, 1);
}

/* lock(descriptor): false when another writer has the file. The lock ends with its holder. */
static int lock(lua_State *L) {
    int failed = flock((int)luaL_checkinteger(L, 1), LOCK_EX | LOCK_NB);
    lua_pushboolean(L,
                    !failed || errno != EWOULDBLOCK); /* some cluster file systems have no locks */
    return 1;
}

/* hash(text): 64-bit FNV-1a in hexadecimal. It notices an edit; it is no signature. */
static int hash(lua_State *L) {
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    uint64_t state = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) state = (state ^ (unsigned char)text[i]) * 0x100000001b3U;
    char digits[17];
    (void)snprintf(digits, sizeof digits, "%016" PRIx64, state);
    lua_pushstring(L, digits);
    return 1;
}

__attribute__((visibility("default"))) int luaopen_tictactoe_sandbox(lua_State *L) {
    static const luaL_Reg functions[] = {{"lock", lock}, {"hash", hash}, {NULL, NULL}};
    luaL_newlib(L, functions);
    open_box(L);
    open_process(L);
    open_watch(L);
    return 1;
}
