#include "tools/arena/student.h"

#include <cmath>
#include <numbers>

#include "tools/arena/statistics.h"

namespace tablut {
namespace {

/// The integral of cos^power from 0 to `angle`.
double cosine_integral(int power, double angle) {
  double sum = power % 2 == 0 ? angle : std::sin(angle);
  for (int n = 2 + power % 2; n <= power; n += 2)
    sum = (std::pow(std::cos(angle), n - 1) * std::sin(angle) + (n - 1) * sum) / n;
  return sum;
}

}  // namespace

// With t = √freedom × tan(θ), the density of θ is cos^(freedom - 1).
double student_bound(int freedom, double level) {
  constexpr double kRightAngle = std::numbers::pi / 2;
  const double area = level * cosine_integral(freedom - 1, kRightAngle);
  const double angle =
      boundary(0, kRightAngle, [&](double at) { return cosine_integral(freedom - 1, at) < area; });
  return std::sqrt(freedom) * std::tan(angle);
}

}  // namespace tablut
