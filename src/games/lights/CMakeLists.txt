levelmill_library(lights
  SOURCES features.cpp flip.cpp frame.cpp greedy.cpp level.cpp lights.cpp lp.cpp plain_solver.cpp poses.cpp
          recent.cpp referee.cpp rule_keys.cpp rules.cpp tile_rater.cpp
          solver/echelon.cpp solver/highest_par.cpp solver/information_sets.cpp solver/lines.cpp solver/quiet.cpp
          solver/scan.cpp solver/solver.cpp solver/system.cpp solver/trellis.cpp solver/word_solver.cpp
          solver/word_trellis.cpp
          generator/batch_generator.cpp generator/enumeration.cpp generator/generator.cpp generator/growth.cpp
          generator/random_wiring.cpp generator/scalar_generator.cpp generator/scramble.cpp generator/set_spec.cpp
          generator/span.cpp generator/subsets.cpp
          generator/board_space.cpp generator/lit_steering.cpp generator/looks.cpp generator/press_walk.cpp
          near/local_search.cpp near/near.cpp near/near_judge.cpp near/nearest_first.cpp near/scramble_shell.cpp
          analysis/algebra.cpp analysis/analysis.cpp analysis/analysis_text.cpp analysis/par_distribution.cpp
          analysis/shapes.cpp
          explain/explain.cpp explain/geometry.cpp explain/hasty_plays.cpp explain/judge.cpp explain/parity.cpp
          explain/layout.cpp
          explain/posed_level.cpp explain/reasoned_features.cpp explain/reasoner.cpp explain/wording.cpp
          generator/lessons.cpp
  USES levelmill_contract levelmill_kernels TBB::tbb)
# Most loops here run over one byte a cell. At -O2, g++ leaves those of unknown length scalar.
target_compile_options(levelmill_lights PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
add_subdirectory(ordered)
add_subdirectory(audit)
add_subdirectory(bulk)
