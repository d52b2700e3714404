#pragma once

namespace tablut {

/// The t within which the share `level` of Student's distribution lies.
double student_bound(int freedom, double level);

}  // namespace tablut
