/* C values as Lua userdata, and native memory that Lua accounts for and frees. */
#ifndef TICTACTOE_OBJECT_H
#define TICTACTOE_OBJECT_H

#include "binding/compat.h"

typedef struct {
    const char *name;   /* "tictactoe.Game" */
    const char *wanted; /* "a game", for messages */
    int user_values;    /* 1 to use set_attachment */
    const luaL_Reg *metamethods, *methods;
} Type;

/* Every userdata of ours starts with its type's address, which is quicker to check than a
 * metatable. The value follows, 8-byte aligned. */
typedef struct {
    const Type *type;
} Header;

/* Call once for each type, when the module opens. Lua code cannot reach the metatable. */
void define_type(lua_State *L, const Type *type);

/* Pushes the type's metatable, then its table of methods, as copies for the caller to add to. */
void push_metatable_copy(lua_State *L, const Type *type);

/* Pushes an object with no metatable yet, and returns its value, not zeroed. */
static inline void *push_bare_object(lua_State *L, const Type *type, size_t size) {
    Header *header = lua_newuserdatauv(L, sizeof(Header) + size, type->user_values);
    header->type = type;
    return header + 1;
}

/* Pushes an object and returns its value, zeroed, so that __gc is safe from the start. */
void *push_object(lua_State *L, const Type *type, size_t size);

/* Pushes a block that lives as long as Lua can reach it, and returns it aligned and untouched. */
void *push_memory(lua_State *L, size_t size, size_t alignment);

/* The value of an object of this type, or NULL. */
static inline void *to_object(lua_State *L, int index, const Type *type) {
    Header *header = lua_touserdata(L, index);
    return header && lua_rawlen(L, index) > sizeof *header && header->type == type ? header + 1
                                                                                   : NULL;
}

#endif
