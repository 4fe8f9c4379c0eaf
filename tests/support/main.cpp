#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // Properties repeat exactly unless RC_PARAMS asks for another seed.
  setenv("RC_PARAMS", "seed=1", /*overwrite=*/0);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
