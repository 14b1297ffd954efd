//! The keys that version 2 renamed or removed.

/// One entry for each struct or enum variant whose keys changed, after a path at which it occurs.
/// An entry lists all of its version 1 keys: `old:new` is renamed, and `old:` is a cache that is
/// no longer saved.
pub const KEY_RENAMES: &[&str] = &[
    // evaluation
    "protocol trials:learner_evaluations rows:row_count clusterer",
    // evaluation.clusterer
    "kinds:feature_kinds window space:feature_space micros:micro_clusters \
     owners:cluster_indices tracker pace:schedule baseline random:rng",
    // evaluation.clusterer.baseline
    "rows:row_count clusters:cluster_profiles",
    // evaluation.clusterer.micros
    "weight mean covariance whitening: precision: level_costs level_shares:level_fractions \
     log_peak:log_peak_density parameters:effective_parameter_count",
    // evaluation.clusterer.pace
    "rows:row_count reviewed_at:last_recluster_row unrest:recent_drift",
    // evaluation.clusterer.space.axes.Numeric
    "middle:center unit:scale grain:quantization_step quartiles",
    // evaluation.clusterer.tracker
    "clusters anchors:reference_clusters whole:global_profile \
     whole_at_rest:reference_global_profile last_id:max_reference_id pending:pending_transition \
     reported_at:last_report_row moved_at:last_move_row",
    // evaluation.clusterer.tracker.anchors
    "id profile busy_until:cooldown_end_row heir:successor_id",
    // evaluation.clusterer.tracker.clusters
    "id profile parent:parent_id",
    // evaluation.clusterer.tracker.clusters.profile
    "share:fraction recent_share:recent_fraction columns:feature_moments",
    // evaluation.clusterer.tracker.clusters.profile.columns
    "count:value_count mean variance fourth:fourth_moment",
    // evaluation.clusterer.tracker.pending
    "since:start_row latest:latest_clusters stirred_at:last_change_row \
     reshaped_at:last_structure_change_row",
    // evaluation.clusterer.window
    "block homes:assignments",
    // evaluation.protocol
    "window:window_size fading:fading_factor every:curve_interval delay:label_delay \
     skip:skip_fraction label_budget test_every:holdout_interval test_rows:holdout_row_count \
     memory:memory_limit_bytes",
    // evaluation.trials
    "choice:learner_config learner scorecard:cumulative_metrics seconds:elapsed_seconds \
     curve:learning_curve recent:rolling_metrics test:holdout_counts tests:holdout_curve \
     feed:label_scheduler watch:drift_monitor history",
    // curve
    "points span:bucket_width",
    // feed
    "random:rng waiting:delayed_labels saved_labels:label_credits learned:learned_label_count",
    // feed.waiting
    "due:due_row row:feature_values given:prediction class",
    // feed.waiting.given
    "guess:predicted_class answered:is_answered as_written:static_class steps:step_count \
     confidence rule:rule_id",
    // history
    "frames:snapshots spacing:snapshot_interval tallies:counts_by_rule",
    // history.frames
    "row seconds:elapsed_seconds size:model_size rules:rule_set tallies:rule_counts \
     class_rows:class_counts confusion:confusion_matrix",
    // history.frames.rules
    "rules ordered:is_ordered fallback:fallback_class learned_from:training_row_count",
    // history.frames.rules.rules
    "id conditions class confidence abstains:is_abstaining",
    // history.frames.size
    "rules:rule_count conditions:condition_count bytes:byte_size",
    // learner.AdaptiveTree.root.watch
    "errors:error_window alternate:alternate_subtree",
    // learner.HoeffdingRules
    "settings:params kinds:feature_kinds book:rule_store window unseen:new_row_count \
     recent:recent_rows",
    // learner.HoeffdingRules.book
    "entries:rules next_id windows:window_count",
    // learner.HoeffdingRules.book.entries
    "id terms:conditions class right:correct_count tries:covered_count used:last_used_window \
     confidence",
    // learner.HoeffdingRules.settings
    "window:window_size min_tries min_accuracy squared_bound:hoeffding_bound entry_precision \
     max_rules rule_bytes:max_rule_bytes bounded:is_hoeffding_bound_enabled",
    // learner.HoeffdingTree
    "root grower:trainer",
    // learner.HoeffdingTree.grower
    "grace:grace_period split_delta tie:tie_threshold max_depth \
     naive_bayes:is_naive_bayes_enabled drift_delta encoder memory:memory_budget next_id",
    // learner.HoeffdingTree.grower.encoder
    "numeric:numeric_features nominal:nominal_features next_id most_categories:max_categories",
    // learner.HoeffdingTree.grower.encoder.nominal
    "feature ids:ids_by_code",
    // learner.HoeffdingTree.grower.memory
    "cap:max_bytes node_bytes:bytes_per_node nodes:node_count classes:class_count \
     summary_bytes:statistics_bytes sleep_mistakes:deactivation_threshold",
    // learner.HoeffdingTree.root
    "split leaf watch:adaptation",
    // learner.HoeffdingTree.root.leaf
    "id tally:class_distribution rows:total_weight summary:statistics \
     waited:rows_since_split_attempt bayes_lead:naive_bayes_advantage",
    // learner.HoeffdingTree.root.leaf.summary
    "profiles:class_statistics variety:cardinalities bytes:byte_size",
    // learner.HoeffdingTree.root.leaf.summary.profiles
    "class rows:row_count numbers:gaussians categories:category_counts \
     base_score:base_log_score",
    // learner.HoeffdingTree.root.leaf.summary.profiles.numbers
    "count least:min most:max mean squares:squared_deviation_sum \
     steepness:half_inverse_variance peak:peak_log_density",
    // learner.HoeffdingTree.root.leaf.tally
    "counts:class_weights total:total_weight leader:majority_class",
    // learner.HoeffdingTree.root.split
    "feature route:test children",
    // learner.Majority
    "counts:class_counts rows:row_count leader:majority_class",
    // learner.NaiveBayes
    "encoder summary:statistics",
    // learner.NoChange
    "latest:last_class rows:row_count repeats:repeat_count",
    // learner.RuleList
    "options window rules steps: matcher: memories:fading_counts weights:class_weights \
     following:horizon_selector watch:drift_detector reserve:pre_drift_model \
     promise:abstention_policy next_id:next_rule_id learned:learned_row_count fits:fit_count \
     schedule:refit_schedule fitted_to:fitted_row_range",
    // learner.RuleList.following
    "could_save:potential_gains saved:realized_gain memory:selected_horizon \
     dozing:suspended_period_count",
    // learner.RuleList.memories
    "by_class:class_counts total:total_counts step:increments lead:majority_weights \
     leaders:majority_classes",
    // learner.RuleList.options
    "kinds:feature_kinds time_order:is_time_ordered explain:explained_class min_precision \
     max_rules max_conditions balance:is_class_balanced sums:allows_sums miss_cost \
     may_follow:allows_adaptive_classes window:window_capacity",
    // learner.RuleList.promise
    "explain:explained_class ledgers:controllers",
    // learner.RuleList.promise.ledgers
    "precision:target_precision given:online_calibration written:rule_calibration \
     credit:error_budget allowed:max_error_rate reviewed:outcome_count answered:answered_count \
     right:correct_count",
    // learner.RuleList.promise.ledgers.given
    "counts bounds:error_upper_bounds",
    // learner.RuleList.reserve
    "rules watch:drift_detector concept:concept_row_range",
    // learner.RuleList.rules.conditions.Set
    "feature categories negated:is_negated",
    // learner.RuleList.schedule
    "concept_start wanted:next_fit_row_count budget",
    // learner.RuleList.watch
    "mistakes:error_count history:error_count_history",
    // learner.Vfdr
    "grace:grace_period delta tie:tie_threshold min_share:min_coverage_fraction max_rules \
     memory:memory_limit numeric:numeric_features encoder rules rule_bytes next_id",
    // learner.Vfdr.rules
    "id terms:conditions tally:class_distribution evidence:observers \
     waited:rows_since_expansion_attempt",
    // learner.Vfdr.rules.evidence
    "categories:nominal_statistics numbers:histograms number_bytes:histogram_bytes",
    // learner.Vfdr.rules.evidence.numbers
    "cuts:cut_points counts:bin_counts",
    // recent
    "counts:outcome_counts window",
    // recent.window
    "class:true_class guess:predicted_class answered:is_answered \
     right_as_written:is_static_class_correct repeats:is_repeated_label steps:condition_count",
    // scorecard
    "counts:outcome_counts confusion:confusion_matrix guesses:prediction_counts \
     answers_by_confidence:confidence_bins previous:previous_class",
    // scorecard.counts
    "classes:class_counts right_as_written:static_class_correct_count \
     repeats:repeated_label_count steps:condition_count",
    // scorecard.counts.classes
    "rows:row_count guessed:predicted_count guessed_right:predicted_correct_count \
     answered:answered_count answered_right:answered_correct_count",
    // watch.detectors
    "Clusters:ClusterTransitionDetector",
    // watch.detectors
    "Abstention:AbstentionRateDetector",
    // watch.detectors.Abstention
    "span:fading_window rise:increase_threshold rows:row_count recent:recent_rate \
     usual:baseline_rate in_jump:is_alarm_active",
    // watch.detectors.Adwin
    "delta falls:is_two_sided window",
    // watch.detectors.Adwin.window
    "levels width happened:positive_count since_search:events_since_cut_check",
    // watch.detectors.Adwin.window.levels
    "buckets used:bucket_count",
    // watch.detectors.Ddm
    "warm_up:warm_up_row_count deviations:drift_threshold rows:row_count errors:error_count \
     lowest:min_estimate",
    // watch.detectors.Ddm.lowest
    "rate:error_rate deviation:standard_deviation",
    // watch.detectors.PageHinkley
    "warm_up:warm_up_row_count tolerance threshold fading:fading_factor since_alarm:statistics",
    // watch.detectors.PageHinkley.since_alarm
    "rows:row_count errors:error_count excess:cumulative_deviation \
     least_excess:min_cumulative_deviation",
    // takeaways
    "learned edited off:disabled_ids found:resample_matches seconds:fit_seconds",
];
