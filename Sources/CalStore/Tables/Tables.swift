import CalDates

/// The tables of one store, for the length of a transaction.
struct Tables {
    let connection: Connection
    let zones: ZoneTable
    let search: SearchTable

    init(_ connection: Connection, zones: ZoneDatabase) {
        self.connection = connection
        self.zones = ZoneTable(connection, database: zones)
        search = SearchTable(connection, zones: self.zones)
    }

    var changes: ChangeTable { ChangeTable(connection: connection) }
    var revisions: RevisionTable { RevisionTable(connection: connection) }
    var calendarRevisions: CalendarRevisionTable { CalendarRevisionTable(connection: connection, zones: zones) }
    var attachments: AttachmentTable { AttachmentTable(connection: connection) }
    var reminders: ReminderTable { ReminderTable(connection: connection) }
    var derived: DerivedTables { DerivedTables(connection: connection, zones: zones, search: search) }

    /// For when a part of the transaction was taken back, and the rest goes on.
    func forgetWhatWasRolledBack() {
        zones.forgetSaved()
        search.forgetUnsaved()
    }
}
