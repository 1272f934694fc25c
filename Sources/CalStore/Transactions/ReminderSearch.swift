import CalDates
import CalEvents
import CalSupport
import Foundation

/// Finds a store's reminders that are due and not yet delivered, inside one transaction.
struct ReminderSearch {
    /// How far before the last run reminders are looked for. Older alarms are history that came with an import.
    private static let lookBack = 7 * .day
    /// Delivered reminders are remembered for so much longer, so that none is repeated if the clock is set back.
    private static let margin = 30 * .day

    let snapshot: Snapshot
    let now: Instant
    let zone: Zone
    /// Empty for all calendars.
    let calendars: Set<String>

    private var table: ReminderTable { snapshot.tables.reminders }

    /// The reminders to deliver that nobody else is delivering, in order.
    func due() throws -> [DueReminder] {
        try undelivered().filter { try !table.isLeased($0, at: now) }
    }

    private func undelivered() throws -> [DueReminder] {
        let oldest = min(try table.lastRun() ?? now, now) - Self.lookBack
        let stretch = oldest..<(now + 1)

        var reminders = try series(remindingDuring: stretch).flatMap { series in
            series.dueReminders(since: oldest, at: now, in: zone)
        }
        for toDo in try openToDos() {
            if let latest = dates(of: toDo, during: stretch).max() {
                reminders.append(DueReminder(toDo, at: latest, in: zone))
            }
        }
        reminders = try reminders.filter { try !table.covers($0) }

        for snooze in try table.snoozes() where snooze.due <= now {
            reminders += try self.reminders(of: snooze).filter { $0.isWorthDelivering(at: now) }
        }
        return reminders.latestOfEach
    }

    /// When the first reminder after now is due, up to `last`.
    func nextDate(through last: Instant) throws -> Date? {
        let stretch = (now + 1)..<(max(now, last) + 1)

        var dates = try series(remindingDuring: stretch).compactMap { $0.firstReminderDate(during: stretch, in: zone) }
        dates += try openToDos().compactMap { self.dates(of: $0, during: stretch).min() }
        for snooze in try table.snoozes() where stretch.contains(snooze.due) {
            dates += try reminders(of: snooze).map(\.date)
        }
        if let end = try table.nextEndOfLease(after: now), stretch.contains(end) {
            dates.append(Date(end))
        }
        return dates.min()
    }

    /// The first `count` reminders after now, of events, to-dos and snoozes.
    func next(_ count: Int, within reach: EventDuration) throws -> [DueReminder] {
        var search = NextReminders(count, after: now, within: reach, in: zone)
        let ofEvents = try search.find { try snapshot.series(remindingOn: $0).filter { isChosen($0.calendar) } }

        var reminders = ofEvents.map { DueReminder($0.occurrence, at: $0.date) }
        for toDo in try openToDos() {
            reminders += dates(of: toDo, during: search.instants).map { DueReminder(toDo, at: $0, in: zone) }
        }
        for snooze in try table.snoozes() where search.instants.contains(snooze.due) {
            reminders += try self.reminders(of: snooze)
        }

        let byDate = Dictionary(grouping: reminders, by: \.date).sorted { $0.key < $1.key }
        return Array(byDate.flatMap(\.value.latestOfEach).prefix(max(0, count)))
    }

    /// Whether the run should be noted though nothing is due. Once a day is enough.
    func isRunWorthNoting() throws -> Bool {
        guard let lastRun = try table.lastRun() else { return true }
        return abs(now - lastRun) > .day
    }

    func markDelivered(_ reminders: [DueReminder]) throws {
        let dueSnoozes = try table.snoozes().filter { $0.due <= now }
        for reminder in reminders {
            try table.noteDelivery(of: reminder)
            if dueSnoozes.contains(where: { $0.uid == reminder.uid && $0.due <= Instant(reminder.date) }) {
                try table.removeSnooze(of: reminder.uid)
            }
        }
    }

    /// Moves the look-back on, unless that would skip a reminder that is still to be delivered.
    func noteRun() throws {
        guard try undelivered().allSatisfy({ Instant($0.date) >= now - Self.lookBack }) else { return }
        try table.noteRun(at: now, forgettingBefore: now - (Self.lookBack + Self.margin))
    }

    /// What a snooze reminds of, in each calendar that still has it.
    private func reminders(of snooze: ReminderTable.Snooze) throws -> [DueReminder] {
        let date = Date(snooze.due)
        let occurrences = try snapshot.series(named: snooze.uid).compactMap { series in
            series.occurrenceToRemindOf(startingAt: Instant(seconds: snooze.instance), in: zone)
        }
        var reminders = occurrences.map { DueReminder($0, at: date) }

        for toDo in try snapshot.toDos(named: snooze.uid) where toDo.isOpen {
            let reminder = DueReminder(toDo, at: date, in: zone)
            let wasFinished = toDo.repeats && reminder.instance != snooze.instance
            if !wasFinished {
                reminders.append(reminder)
            }
        }
        return reminders.filter { $0.uid == snooze.uid && isChosen($0.calendar) }
    }

    private func series(remindingDuring stretch: Range<Instant>) throws -> [EventSeries] {
        try snapshot.series(remindingOn: zone.days(touchedBy: stretch)).filter { isChosen($0.calendar) }
    }

    private func openToDos() throws -> [ToDo] {
        try snapshot.toDos(upTo: .undated).filter { isChosen($0.calendar) }
    }

    private func dates(of toDo: ToDo, during stretch: Range<Instant>) -> [Date] {
        toDo.alarmsWithSnooze.flatMap { toDo.dates(of: $0, in: zone) }.filter { stretch.contains(Instant($0)) }
    }

    private func isChosen(_ calendar: String) -> Bool {
        calendars.isEmpty || calendars.contains(calendar)
    }
}

extension Snapshot {
    /// What snoozing `id` reminds of.
    func reminder(of id: String, at date: Date, now: Instant, in zone: Zone) throws -> DueReminder {
        let events = EventList(series: try series(named: id))
        let toDos = try self.toDos(named: id).all(identifiedBy: id)

        guard let toDo = toDos.first else {
            let occurrence = try occurrenceToSnooze(of: events.series(identifiedBy: id), now: now, in: zone)
            return DueReminder(occurrence, at: date)
        }

        let isOnlyAPrefix = toDo.id != id.lowercased() && toDo.uid != id
        if isOnlyAPrefix, (try? events.allSeries(identifiedBy: id)) != nil {
            throw EventError(.ambiguousEvent, "\(id.quoted) could be an event or a to-do; give the whole ID")
        }
        guard try toDos.one(identifiedBy: id).isOpen else {
            throw EventError(.noSuchOccurrence, "\(toDo.summary.quoted) is not open, so it cannot remind; reopen it")
        }
        return DueReminder(toDo, at: date, in: zone)
    }

    private func occurrenceToSnooze(of series: EventSeries, now: Instant, in zone: Zone) throws -> Occurrence {
        if let instance = try tables.reminders.lastDeliveredInstance(of: series.uid),
            let last = series.occurrenceToRemindOf(startingAt: Instant(seconds: instance), in: zone),
            now <= last.instants.upperBound + DueReminder.graceAfterEnd
        {
            return last
        }

        guard let next = series.nextOrLastOccurrence(at: Date(now), in: zone), !next.event.isDeclined else {
            throw EventError(
                .noSuchOccurrence, "\(series.summary.quoted) is cancelled or declined, so it cannot remind")
        }
        return next
    }
}
