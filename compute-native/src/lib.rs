//! compute-native
