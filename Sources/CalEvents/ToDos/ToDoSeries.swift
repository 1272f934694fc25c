import CalDates
import Foundation

/// The `VTODO`s of one calendar that share a `UID`, each as it is written. People see one to-do: ``current``.
///
/// Programs finish an instance in two ways. Most move the main to-do on, as this does. Others leave it, and add a
/// finished override.
package struct ToDoSeries: Hashable, Sendable {
    /// The first instance that is still to be done.
    private struct Position {
        let instance: InstanceSet.Instance
        let instances: InstanceSet
        /// The index of its override.
        let override: Int?
    }

    /// If there are only overrides, it is one of them.
    package private(set) var main: ToDo
    package private(set) var overrides: [ToDo]

    package init(main: ToDo, overrides: [ToDo] = []) {
        self.main = main
        self.overrides = overrides
    }

    /// The to-do at its first open instance. It is done if none is left.
    package var current: ToDo {
        guard main.isOpen, main.repeats else { return main }
        guard let position = position() else {
            var finished = main
            finished.status = .completed
            return finished
        }

        let advanced = main.advanced(to: position.instance, in: position.instances)
        guard let index = position.override else { return advanced }

        var shown = overrides[index]
        shown.recurrenceID = nil
        shown.takeRepetition(of: advanced)
        if shown.due == nil {
            shown.due = shown.start.map { advanced.moved(to: $0.wallTime) }?.due ?? advanced.due
        }
        return shown
    }

    /// Finishes the current instance. The main to-do moves on to the next open one, or else is done.
    package mutating func complete(at now: Date, viewer: Zone) {
        guard !current.isDone else { return }
        putRuleOnClock(of: viewer)
        guard main.isOpen, main.repeats, let finished = position() else { return main.markDone(at: now) }

        let next = position(after: finished.instance.key)
        if let index = finished.override {
            overrides[index].markDone(at: now)
        }
        guard let next else {
            if main.canStartAnywhere {
                main = main.advanced(to: finished.instance, in: finished.instances)
            } else {
                main = main.moved(to: finished.instance.time)
                main.takeRepetition(of: ToDo(""))
            }
            return main.markDone(at: now)
        }

        if main.canStartAnywhere {
            main = main.advanced(to: next.instance, in: next.instances)
        } else if finished.override == nil {
            main.excludedDates.append(finished.instances.event.start.replacing(finished.instance.time))
        }
        main.start = main.anchor
        main.shiftFixedAlarms(by: next.instance.time - finished.instance.time, viewer: viewer)
        main.markOpen()
    }

    /// Makes it open again: if all of its instances are finished, the last.
    package mutating func reopen() {
        if !main.isOpen {
            main.markOpen()
        }
        guard !current.isOpen, let schedule = main.schedule else { return }

        let instances = InstanceSet(schedule, viewer: .utc)
        if let last = overridesByKey().filter({ instances.contains(key: $0.key) }).max(by: { $0.key < $1.key }) {
            overrides[last.value].markOpen()
        } else {
            main.takeRepetition(of: ToDo(""))
        }
    }

    /// Changes the to-do that people see.
    package mutating func edit(_ transform: (inout ToDo) throws -> Void) throws {
        var edited = current
        try transform(&edited)
        try edit(to: edited, viewer: edited.due?.zone ?? current.due?.zone ?? .utc)
    }

    /// Applies the differences between ``current`` and `edited`.
    ///
    /// New times are for the current instance alone if that has an override, and else for all that are left.
    package mutating func edit(to edited: ToDo, viewer: Zone) throws(EventError) {
        let shown = current
        let edited = try edited.reconciled(after: shown, viewer: viewer)
        let hasNewTimes = edited.start != shown.start || edited.due != shown.due
        let hasNewRules = edited.rules != shown.rules
        let override = main.isOpen && main.repeats ? position()?.override : nil

        main.takeDetails(of: edited, changedFrom: shown)
        if let override {
            overrides[override].takeDetails(of: edited, changedFrom: shown)
        }

        if let override, hasNewTimes {
            overrides[override].takeTimes(of: edited)
        }
        if hasNewRules || (hasNewTimes && override == nil) {
            main.takeTimes(of: edited)
            main.takeRepetition(of: edited)
        }
        main.excludedDates = edited.excludedDates
    }

    /// todoman writes a rule beside a due time in UTC and no start, and means the rule on its user's clock.
    private mutating func putRuleOnClock(of viewer: Zone) {
        let namesNoInstance = overrides.isEmpty && main.excludedDates.isEmpty
        guard main.start == nil, main.canStartAnywhere, namesNoInstance, let due = main.due, due.zone == .utc else {
            return
        }
        main.due = EventTime(due.date(for: viewer), in: viewer)
    }

    /// What is stored must not depend on who reads it, so floating times are compared as if in UTC.
    private func position(after key: InstanceKey? = nil) -> Position? {
        guard let schedule = main.schedule else { return nil }
        let instances = InstanceSet(schedule, viewer: .utc)
        let indices = overridesByKey()

        let firstOpen = main.firstOpenInstance.map { schedule.start.instanceKey(of: $0, viewer: .utc) }
        let first = key?.next ?? firstOpen ?? Range(before: .highest).lowerBound
        let instance = instances.first(in: Range(from: first)) { instance in
            guard let index = indices[instance.key] else { return true }
            return overrides[index].isOpen
        }
        return instance.map { Position(instance: $0, instances: instances, override: indices[$0.key]) }
    }

    private func overridesByKey() -> [InstanceKey: Int] {
        var indices: [InstanceKey: Int] = [:]
        for (index, override) in overrides.enumerated() {
            if let time = override.recurrenceID, let key = main.anchor?.instanceKey(of: time, viewer: .utc) {
                indices[key] = index
            }
        }
        return indices
    }
}

extension ToDo {
    fileprivate mutating func takeTimes(of other: ToDo) {
        firstOpenInstance = nil
        start = other.start
        due = other.due
    }

    fileprivate mutating func takeRepetition(of other: ToDo) {
        rules = other.rules
        extraDates = other.extraDates
        excludedDates = other.excludedDates
        exclusionRules = other.exclusionRules
    }

    /// Takes each member that has changed, but for those that say when it takes place.
    fileprivate mutating func takeDetails(of edited: ToDo, changedFrom old: ToDo) {
        func take(_ member: WritableKeyPath<ToDo, some Equatable>) {
            if edited[keyPath: member] != old[keyPath: member] {
                self[keyPath: member] = edited[keyPath: member]
            }
        }

        take(\.alarms)
        take(\.parentUID)
        for property in Self.properties {
            switch property.member {
            case .title(let path): take(path)
            case .text(let path), .uri(let path), .keyword(let path): take(path)
            case .texts(let path): take(path)
            case .integer(let path, _): take(path)
            case .sequence(let path): take(path)
            case .date(let path): take(path)
            case .participant(let path): take(path)
            case .participants(let path): take(path)
            case .others(let path): take(path)
            case .uid, .start, .time, .times, .end, .recurrenceID, .extraDates, .rules: break
            }
        }
    }
}

/// How a to-do that repeats goes from one instance to another.
extension ToDo {
    /// An event with the same instances, through which it shares the expansion of rules.
    package var schedule: Event? {
        guard let anchor else { return nil }

        var event = Event(summary, start: anchor, uid: uid)
        event.rules = rules
        event.extraDates = extraDates.map { Event.ExtraDate($0) }
        event.excludedDates = excludedDates
        event.exclusionRules = exclusionRules
        return event
    }

    /// Whether its rule gives the same later instances when it counts from any one of them.
    ///
    /// It does not from an extra date, which may be out of step, nor from a day that `SKIP` put in for a missing one.
    var canStartAnywhere: Bool {
        guard rules.count == 1, extraDates.isEmpty, exclusionRules.isEmpty else { return false }
        let dropsTimes = anchor?.isAllDay == true && rules[0].frequency.isWithinDay
        return rules[0].skip == .omit && !dropsTimes
    }

    /// The to-do at one of its own instances, with what is left of each count.
    func advanced(to instance: InstanceSet.Instance, in instances: InstanceSet) -> ToDo {
        var toDo = moved(to: instance.time)
        for (index, rule) in rules.enumerated() {
            guard let count = rule.count else { continue }
            toDo.rules[index].count = max(1, count - instances.count(of: rule, before: instance))
        }
        return toDo
    }

    /// The to-do with its anchor at `time`. The due date moves as far on the wall clock, and so keeps its time of day.
    func moved(to time: WallTime) -> ToDo {
        guard let anchor else { return self }
        let seconds = time - anchor.wallTime

        var toDo = self
        toDo.firstOpenInstance = nil
        toDo.start = start?.replacing(time)
        if let due, let clock = anchor.zone, let dueClock = due.zone, dueClock != clock {
            let instant = due.instant(for: clock).shifted(by: seconds, on: clock)
            toDo.due = due.replacing(dueClock.wallTime(at: instant))
        } else if let due {
            toDo.due = due.replacing(due.wallTime.adding(seconds: seconds))
        }
        return toDo
    }

    /// Moves the alarms that are at fixed instants by so many seconds on the wall clock.
    mutating func shiftFixedAlarms(by seconds: Int, viewer: Zone) {
        let clock = anchor?.zone ?? viewer
        for index in alarms.indices {
            if case .at(let date) = alarms[index].trigger {
                alarms[index].trigger = .at(Date(Instant(date).shifted(by: seconds, on: clock)))
            }
        }
    }

    mutating func markDone(at now: Date) {
        status = .completed
        completed = now
        percentComplete = 100
    }

    mutating func markOpen() {
        status = .needsAction
        completed = nil
        percentComplete = nil
    }
}

extension Instant {
    fileprivate func shifted(by seconds: Int, on clock: Zone) -> Instant {
        clock.instant(at: clock.wallTime(at: self).adding(seconds: seconds))
    }
}
