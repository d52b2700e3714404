#pragma once

#include "models/store/weights.h"

namespace tablut {

inline Architecture conv_of(int blocks, int channels, int value_hidden) {
  return {"conv", {{"blocks", blocks}, {"channels", channels}, {"value_hidden", value_hidden}}};
}

inline Architecture table_of(int width, int layers, int detail = 1) {
  return {"table", {{"width", width}, {"layers", layers}, {"detail", detail}}};
}

}  // namespace tablut
