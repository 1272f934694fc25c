import CalDates
import CalEvents
import CalSupport
import Foundation

/// What has been delivered or put off is noted in the store, outside its history.
extension EventStore {
    /// The reminders of events and to-dos that are due, in order, for you to deliver. Nobody gets them again.
    ///
    /// One that was missed is among them if its event has not ended, or its to-do is open; several of one occurrence
    /// count as one. Alarms from over a week before the last call, or before the first, are passed over.
    ///
    /// ```swift
    /// for reminder in try store.claimReminders(at: Date(), in: berlin) {
    ///     print(reminder.summary)
    /// }
    /// ```
    ///
    /// - Parameters:
    ///   - now: The present.
    ///   - zone: The viewer's zone, in which all-day events start.
    ///   - calendars: Only those of these calendars. With none, all.
    ///   - limit: Claim only the first so many, and leave the rest for the next call.
    /// - Returns: The reminders. A missing store has none, and is not created.
    /// - Throws: ``StoreError``, and then nothing was claimed.
    public func claimReminders(at now: Date, in zone: Zone, calendars: Set<String> = [], limit: Int? = nil) throws
        -> [DueReminder]
    {
        let claimed = try takeReminders(at: now, in: zone, calendars: calendars, limit: limit) { search, reminders in
            try search.markDelivered(reminders)
        }
        if !claimed.isEmpty {
            WriteTracker.noteChange(to: file.path)
        }
        return claimed
    }

    /// The reminders that are due, as ``claimReminders(at:in:calendars:limit:)`` gives them, for a delivery that may fail.
    ///
    /// For two minutes nobody else gets them. Call ``confirmDelivery(of:at:)`` for each that has reached its owner. Any
    /// other comes again after that time, or after ``releaseReminders(_:)``, as long as it is still due.
    public func leaseReminders(at now: Date, in zone: Zone, calendars: Set<String> = []) throws -> [DueReminder] {
        try takeReminders(at: now, in: zone, calendars: calendars, limit: nil) { search, reminders in
            for reminder in reminders {
                try search.snapshot.tables.reminders.lease(reminder, at: search.now)
            }
        }
    }

    private func takeReminders(
        at now: Date, in zone: Zone, calendars: Set<String>, limit: Int?,
        mark: (ReminderSearch, [DueReminder]) throws -> Void
    ) throws -> [DueReminder] {
        // Most calls find nothing, and so need not wait for a writer or wake a watcher.
        let hasWork = try read { snapshot in
            let search = ReminderSearch(snapshot: snapshot, now: Instant(now), zone: zone, calendars: calendars)
            return try search.isRunWorthNoting() || !search.due().isEmpty
        }
        guard hasWork == true else { return [] }

        return try withWriteLock { snapshot in
            let search = ReminderSearch(snapshot: snapshot, now: Instant(now), zone: zone, calendars: calendars)
            let taken = Array(try search.due().prefix(max(0, limit ?? .max)))
            try mark(search, taken)
            try search.noteRun()
            return taken
        }
    }

    /// Keeps leased reminders from others for two more minutes.
    public func renewLeases(of reminders: [DueReminder], at now: Date) throws {
        try changeRows(of: reminders) { try $0.tables.reminders.lease($1, at: Instant(now)) }
    }

    /// Notes that leased reminders have been delivered. Nobody gets them again.
    public func confirmDelivery(of reminders: [DueReminder], at now: Date) throws {
        try changeRows(of: reminders) { snapshot, reminder in
            let search = ReminderSearch(snapshot: snapshot, now: Instant(now), zone: .utc, calendars: [])
            try search.markDelivered([reminder])
        }
    }

    /// Gives leased reminders back undelivered, for the next call to get.
    public func releaseReminders(_ reminders: [DueReminder]) throws {
        try changeRows(of: reminders) { try $0.tables.reminders.endLease(of: $1) }
    }

    private func changeRows(of reminders: [DueReminder], _ body: (Snapshot, DueReminder) throws -> Void) throws {
        guard !reminders.isEmpty else { return }
        try withWriteLock { snapshot in
            for reminder in reminders {
                try body(snapshot, reminder)
            }
        }
    }

    /// When the first reminder after `now` is due, or `nil` if there is none within `reach`.
    public func nextReminderDate(
        after now: Date, within reach: EventDuration = EventDuration(days: 7), in zone: Zone,
        calendars: Set<String> = []
    ) throws -> Date? {
        let date = try read { snapshot in
            let search = ReminderSearch(snapshot: snapshot, now: Instant(now), zone: zone, calendars: calendars)
            return try search.nextDate(through: min(reach.added(to: Instant(now), in: zone), .endOfTime))
        }
        return date ?? nil
    }

    /// The first reminders after `now`, in order, for an app to schedule as local notifications. Nothing is claimed.
    ///
    /// They are those of `nextReminders(_:after:within:in:)`, together with those of open to-dos and snoozes.
    public func remindersToSchedule(
        _ count: Int, after now: Date, within reach: EventDuration = EventDuration(days: 3653), in zone: Zone,
        calendars: Set<String> = []
    ) throws -> [DueReminder] {
        let reminders = try read { snapshot in
            let search = ReminderSearch(snapshot: snapshot, now: Instant(now), zone: zone, calendars: calendars)
            return try search.next(count, within: reach)
        }
        return reminders ?? []
    }

    /// Has an event or a to-do remind after `length`, in place of any earlier snooze. Its own alarms still fire.
    ///
    /// Of a series, it is the occurrence that reminded last, or the next one if that is over.
    ///
    /// - Returns: The reminder that will be due.
    /// - Throws: `EventError` if `id` names nothing that can remind, or `length` is not positive; and ``StoreError``.
    @discardableResult
    public func snooze(_ id: String, for length: EventDuration, at now: Date, in zone: Zone) throws -> DueReminder {
        let due = length.added(to: Instant(now), in: zone)
        guard due > Instant(now), due < .endOfTime else {
            throw EventError(.invalidEdit, "cannot snooze for \(length); give a length such as 10m")
        }
        guard exists else { throw EventError.noSuchEvent(id) }

        let reminder = try withWriteLock { snapshot in
            let reminder = try snapshot.reminder(of: id, at: Date(due), now: Instant(now), in: zone)
            let snooze = ReminderTable.Snooze(uid: reminder.uid, due: due, instance: reminder.instance)
            try snapshot.tables.reminders.replaceSnooze(with: snooze)
            return reminder
        }
        WriteTracker.noteChange(to: file.path)
        return reminder
    }
}
