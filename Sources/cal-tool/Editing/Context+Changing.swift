import CalKit
import CalSupport
import CalTerminal

extension Context {
    var changeOptions: ChangeOptions {
        get throws {
            var options = ChangeOptions(zone: try zone, isDryRun: isDryRun, forces: arguments.has(.force))
            options.eventCalendar = settings[.calendar]
            options.toDoCalendar = settings[.toDoCalendar]
            options.alarm = settings.alarm
            return options
        }
    }

    /// Makes changes as one step, or with `--dry-run` works them out. Every command and `browse` change the store here.
    func perform(_ changes: [Change], _ options: ChangeOptions, in store: EventStore) throws -> Effect {
        let effect = try store.perform(changes, options)
        if !options.isDryRun {
            try renameInSettings(effect.renamedCalendars)
        }
        return effect
    }

    /// Makes changes, and reports their warnings. The IDs are looked for among the `--calendar`s, if `isNarrowed`.
    func perform(_ changes: [Change], isNarrowed: Bool = true) throws -> EffectReport {
        let store = try storeToChange()
        var options = try changeOptions
        options.calendars = isNarrowed ? try chosenCalendars() : []

        // Nothing that can fail is left for after the change.
        let presentation = try makePresentation()
        let effect: Effect
        do {
            effect = try perform(changes, options, in: store)
        } catch let error as EventError where error.kind == .noSuchEvent && !options.calendars.isEmpty {
            throw failureOfOtherCalendar() ?? error
        }

        let report = EffectReport(effect, of: changes, presentation: presentation, isDryRun: isDryRun)
        report.warnings.forEach(console.warn)
        if !effect.leftBehind.isEmpty {
            console.status = .incomplete
        }
        return report
    }

    /// Prints `json` if that is asked for, and else what a change did.
    func say(_ report: EffectReport, json: some Encodable) throws {
        try write(report.sentences.map { $0.printable + "\n" }.joined(), json: json)
    }

    /// The event that the first operand names, with `--on` and `--scope`.
    func namedTarget(_ id: String? = nil) throws -> Change.Target {
        let id = id ?? arguments.operands[0]
        let scope = arguments[.scope].flatMap(EditScope.init(rawValue:))
        guard let moment = try arguments.value(of: .on, dates.occurrence) else {
            return Change.Target(id, scope: scope)
        }

        let day = try moment.day ?? today
        guard moment.secondOfDay != nil else { return Change.Target(id, on: day, scope: scope) }

        let time = try zone.wallTime(at: moment.date(in: zone, defaultDay: day))
        return Change.Target(id, on: time.day, secondOfDay: time.secondOfDay, scope: scope)
    }

    /// The occurrence that `--on` names, if it was given.
    func namedOccurrence(in series: EventSeries) throws -> Occurrence? {
        try namedTarget().occurrence(of: series, in: zone)
    }

    private func renameInSettings(_ newNames: [String: String]) throws {
        guard !newNames.isEmpty, let path = SettingsFile.path(in: environment) else { return }
        func renamed(_ name: String) -> String {
            newNames[CalendarInfo.name(meantBy: name, among: newNames.keys)] ?? name
        }

        var values: [(SettingKey, String)] = []
        for key in [SettingKey.calendar, .toDoCalendar] {
            if let name = settings[key], renamed(name) != name {
                values.append((key, renamed(name)))
            }
        }
        let hidden = settings.hidden.map(renamed)
        if hidden != settings.hidden {
            values.append((.hidden, hidden.map { $0.contains(",") ? "\"\($0)\"" : $0 }.joined(separator: ", ")))
        }
        guard !values.isEmpty else { return }

        var file = try SettingsFile(path: path)
        for (key, value) in values {
            file.set(key, to: value.printable)
        }
        try file.save()
        reloadSettings()
    }
}
