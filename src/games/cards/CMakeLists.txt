set(solver counters.cpp hands.cpp lines.cpp listing.cpp merge.cpp multiplier_sets.cpp prover.cpp solver.cpp
           state_set.cpp sweep.cpp table/cost_to_go.cpp table/cutting_planes.cpp table/frontier_keys.cpp
           table/pair_terms.cpp table/rule_automata.cpp table/table.cpp table/window_order.cpp table/window_trellis.cpp)
set(strips automaton.cpp card_terms.cpp coarsen.cpp compile.cpp connectivity.cpp diagram.cpp diffusion.cpp factor.cpp
           operand.cpp product.cpp smoothed_factor.cpp strip_order.cpp strips.cpp sum_automaton.cpp)
set(checks lp.cpp lp/diagram.cpp lp/indicators.cpp lp/model.cpp plain_solver.cpp)
set(rating effort.cpp features.cpp medals.cpp patterns.cpp placer.cpp plays.cpp rule_breaker.cpp)
list(TRANSFORM rating PREPEND rating/)
list(TRANSFORM solver PREPEND solver/)
list(TRANSFORM strips PREPEND solver/strips/)

levelmill_library(cards
  SOURCES anneal.cpp area.cpp cards.cpp connection.cpp dealer.cpp drawing.cpp generator.cpp identity.cpp
          layout.cpp layout_count.cpp legal_layouts.cpp level.cpp magnitude.cpp memory_turn.cpp neighbourhood.cpp
          normal_form.cpp print_rules.cpp problem.cpp puzzle.cpp referee.cpp rules.cpp scorer.cpp soft_layout.cpp space.cpp
          walk.cpp walk_cover.cpp
          ${rating} ${solver} ${strips} ${checks}
  USES levelmill_contract levelmill_kernels)
# Five units in place of one, which would take a minute to compile.
get_target_property(sources levelmill_cards SOURCES)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP model)
set_source_files_properties(${rating} PROPERTIES UNITY_GROUP rating)
set_source_files_properties(${solver} PROPERTIES UNITY_GROUP solver)
set_source_files_properties(${strips} PROPERTIES UNITY_GROUP strips)
set_source_files_properties(${checks} PROPERTIES UNITY_GROUP checks)
set_target_properties(levelmill_cards PROPERTIES UNITY_BUILD_MODE GROUP)
levelmill_embed(levelmill_cards kGirlsLikeRobots ${PROJECT_SOURCE_DIR}/configs/rules/girls-like-robots.toml)
levelmill_embed(levelmill_cards kGirlsLikeRobotsFull ${PROJECT_SOURCE_DIR}/configs/rules/girls-like-robots-full.toml)
target_link_libraries(levelmill_games PRIVATE levelmill_cards)
levelmill_library(cards_bulk SOURCES bulk.cpp USES levelmill_cards)
target_link_libraries(levelmill_games PRIVATE levelmill_cards_bulk)
