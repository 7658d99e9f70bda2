//! Tests a learner's own filter.
