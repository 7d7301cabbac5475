#include "binding/binding.h"

void open_solver(lua_State *L) {
    (void)L;
}
