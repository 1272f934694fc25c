import CalKit
import CalSupport

extension Command {
    static let config = Command(
        name: "config",
        summary: "List, read or change the settings",
        operands: Operands("[KEY [VALUE]]", count: 0...Int.max, kind: .choice(SettingKey.all.map(\.name))),
        details: """
            They are in cal-tool/config under $XDG_CONFIG_HOME or ~/.config, which you can
            edit too. Options and the environment win. An empty value removes a setting.

            Keys:
            \(keyTable)
            """,
        example: "config first-weekday monday",
        run: configure
    )

    private static var keyTable: String {
        let rows = SettingKey.all.map { key in
            "  " + key.name + String(repeating: " ", count: 15 - key.name.count) + key.help
        }
        return rows.joined(separator: "\n")
    }
}

private func configure(_ context: Context) throws {
    let words = context.arguments.operands
    guard let key = try words.first.map(SettingKey.named) else { return try listSettings(context) }

    if words.count > 1 {
        try changeSetting(key, to: words.dropFirst().joined(separator: " ").trimmed, in: context)
    } else {
        let value = context.settings[key]
        try context.write(value.map { $0.printable + "\n" } ?? "", json: [key.name: value])
    }
}

/// The text is a settings file itself.
private func listSettings(_ context: Context) throws {
    let values = SettingKey.all.map { ($0.name, context.settings[$0]) }
    let lines = values.map { name, value in
        value.map { "\(name) = \($0.printable)\n" } ?? "# \(name) is not set\n"
    }
    try context.write(lines.joined(), json: Dictionary(uniqueKeysWithValues: values))
}

private func changeSetting(_ key: SettingKey, to value: String, in context: Context) throws {
    guard !value.unicodeScalars.contains(where: \.isControl) else {
        throw Failure.usage("\(key.name): a value is one line of plain text")
    }
    if !value.isEmpty {
        try key.check(value, zones: context.zones, calling: key.name)
    }

    guard let path = SettingsFile.path(in: context.environment) else {
        throw Failure.failed("there is no place for settings; set $HOME or $XDG_CONFIG_HOME")
    }
    var file = try SettingsFile(path: path)
    file.set(key, to: value)
    try file.save()

    if value.isEmpty {
        try context.say("Removed \(key.name).", json: [key.name: String?.none])
    } else {
        warnIfIneffective(key, in: context)
        try context.say("Set \(key.name) to \(value).", json: [key.name: value])
    }
}

private func warnIfIneffective(_ key: SettingKey, in context: Context) {
    if let variable = key.overridingVariable(in: context.environment) {
        context.console.warn("$\(variable) is set, and wins over this setting")
    }

    // A store that cannot be read is no reason to fail here.
    guard key.name == SettingKey.hidden.name, let known = try? context.store.calendars().map(\.name) else { return }
    for name in context.settings.hidden where !known.contains(name) {
        let advice = name.suggestion(from: known, else: "put commas between names")
        context.console.warn("no calendar is named \(name.quoted) yet; \(advice)")
    }
}
