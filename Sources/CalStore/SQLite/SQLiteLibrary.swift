import CSQLite

/// SQLite's settings for a whole process. They are a program's to make, so no library code calls this.
package enum SQLiteLibrary {
    /// Spares SQLite counting its memory under a lock, and setting pages aside that a short command never fills.
    ///
    /// It must come before any other use of SQLite, and before there is a second thread.
    package static func configureForSpeed() {
        calkit_configure_for_speed()
    }
}
