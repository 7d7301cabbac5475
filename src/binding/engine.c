#include "binding/binding.h"

void open_engine(lua_State *L) {
    (void)L;
}
