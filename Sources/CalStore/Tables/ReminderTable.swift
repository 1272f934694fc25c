import CalDates
import CalEvents
import CalSupport

/// The reminders that were delivered or put off. A row with an empty `UID` says when they were last looked for.
///
/// A row with a lease has not been delivered yet, whatever else it says. `instance` tells the occurrences of an item apart by their start, so one that moves reminds again.
struct ReminderTable {
    /// A reminder that was put off.
    struct Snooze {
        let uid: String
        let due: Instant
        let instance: Int
    }

    /// For so many seconds, a reminder that someone is delivering goes to nobody else.
    static let leaseLength = 2 * Int.minute

    let connection: Connection

    func lastRun() throws -> Instant? {
        try connection.row("SELECT due FROM reminder WHERE uid = '' AND instance = -1") { Self.instant($0.integer(0)) }
    }

    func noteRun(at now: Instant, forgettingBefore oldest: Instant) throws {
        try connection.run(
            "DELETE FROM reminder WHERE due < ? OR (uid = '' AND instance = -1)", .integer(oldest.seconds))
        try insert(uid: "", due: now, instance: -1, isDelivered: true)
    }

    /// Whether this reminder was delivered, or a later one of the same occurrence.
    func covers(_ reminder: DueReminder) throws -> Bool {
        let query =
            "SELECT EXISTS (SELECT 1 FROM reminder WHERE uid = ? AND due >= ? AND instance = ? AND is_delivered "
            + "AND leased_until IS NULL)"
        let due = Instant(reminder.date).seconds
        return try connection.integer(query, .text(reminder.uid), .integer(due), .integer(reminder.instance)) != 0
    }

    func noteDelivery(of reminder: DueReminder) throws {
        try insert(uid: reminder.uid, due: Instant(reminder.date), instance: reminder.instance, isDelivered: true)
    }

    /// Whether someone is delivering a reminder of its occurrence. A lease from a clock that was ahead does not count.
    func isLeased(_ reminder: DueReminder, at now: Instant) throws -> Bool {
        let query = "SELECT 1 FROM reminder WHERE uid = ? AND instance = ? AND leased_until - ? BETWEEN 1 AND ?"
        let maxLeft = 2 * Self.leaseLength
        return try connection.integer(
            query, .text(reminder.uid), .integer(reminder.instance), .integer(now.seconds), .integer(maxLeft)) != 0
    }

    /// When the first lease ends that is still running.
    func nextEndOfLease(after now: Instant) throws -> Instant? {
        let query = "SELECT leased_until FROM reminder WHERE leased_until > ? ORDER BY leased_until LIMIT 1"
        return try connection.row(query, .integer(now.seconds)) { Self.instant($0.integer(0)) }
    }

    /// A snooze keeps its own row.
    func lease(_ reminder: DueReminder, at now: Instant) throws {
        try connection.run(
            """
            INSERT INTO reminder (uid, due, instance, is_delivered, leased_until) VALUES (?1, ?2, ?3, 1, ?4)
            ON CONFLICT DO UPDATE SET leased_until = ?4 WHERE leased_until IS NOT NULL OR NOT is_delivered
            """,
            .text(reminder.uid), .integer(Instant(reminder.date).seconds), .integer(reminder.instance),
            .integer((now + Self.leaseLength).seconds))
    }

    func endLease(of reminder: DueReminder) throws {
        try connection.run(
            "UPDATE reminder SET leased_until = ? WHERE uid = ? AND instance = ? AND leased_until IS NOT NULL",
            .integer(0), .text(reminder.uid), .integer(reminder.instance))
    }

    /// The occurrence that the item last reminded of.
    func lastDeliveredInstance(of uid: String) throws -> Int? {
        let query = "SELECT instance FROM reminder WHERE uid = ? AND is_delivered ORDER BY due DESC, instance LIMIT 1"
        return try connection.row(query, .text(uid)) { $0.integer(0).limited(to: 1 << 48) }
    }

    func snoozes() throws -> [Snooze] {
        try connection.rows("SELECT uid, due, instance FROM reminder WHERE NOT is_delivered") { row in
            Snooze(uid: row.text(0), due: Self.instant(row.integer(1)), instance: row.integer(2).limited(to: 1 << 48))
        }
    }

    /// An item has one snooze at most.
    func replaceSnooze(with snooze: Snooze) throws {
        try removeSnooze(of: snooze.uid)
        try insert(uid: snooze.uid, due: snooze.due, instance: snooze.instance, isDelivered: false)
    }

    func removeSnooze(of uid: String) throws {
        try connection.run("DELETE FROM reminder WHERE uid = ? AND NOT is_delivered", .text(uid))
    }

    private func insert(uid: String, due: Instant, instance: Int, isDelivered: Bool) throws {
        try connection.run(
            "INSERT OR REPLACE INTO reminder (uid, due, instance, is_delivered) VALUES (?, ?, ?, ?)",
            .text(uid), .integer(due.seconds), .integer(instance), .integer(isDelivered ? 1 : 0))
    }

    /// A damaged number must not overflow.
    private static func instant(_ seconds: Int) -> Instant {
        Instant(seconds: seconds.limited(to: 1 << 48))
    }
}
