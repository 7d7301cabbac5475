#include "binding/binding.h"

void open_match(lua_State *L) {
    (void)L;
}
