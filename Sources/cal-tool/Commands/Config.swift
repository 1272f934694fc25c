import CalKit
import CalSupport

extension Command {
    static let config: Command = Command(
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
    guard let name = words.first else { return try listSettings(context) }

    let key = try SettingKey.named(name)
    guard words.count > 1 else { return try printSetting(key, in: context) }
    try changeSetting(key, to: words.dropFirst().joined(separator: " ").trimmed, in: context)
}

private func listSettings(_ context: Context) throws {
    let values = SettingKey.all.map { checkedValue(of: $0, in: context) }
    if context.wantsJSON {
        let fields = zip(SettingKey.all, values).map { JSON.Field(key: $0.name, value: .optional($1)) }
        try context.console.write(json: .object(fields))
        return
    }

    // The listing is a settings file itself.
    for (key, value) in zip(SettingKey.all, values) {
        if let value {
            try context.console.say("\(key.name) = \(value)")
        } else {
            try context.console.say("# \(key.name) is not set")
        }
    }
}

private func printSetting(_ key: SettingKey, in context: Context) throws {
    let value = checkedValue(of: key, in: context)
    if context.wantsJSON {
        try context.console.write(json: [key.name: .optional(value)])
    } else if let value {
        try context.console.say(value)
    }
}

private func checkedValue(of key: SettingKey, in context: Context) -> String? {
    guard let warning = context.settings.lateWarning(about: key) else { return context.settings[key] }
    context.console.note(warning)
    return nil
}

private func changeSetting(_ key: SettingKey, to value: String, in context: Context) throws {
    guard !value.unicodeScalars.contains(where: \.isControl) else {
        throw Failure.usage("\(key.name): a value is one line of plain text")
    }
    do {
        if !value.isEmpty {
            try key.check(value, context.zones)
        }
    } catch {
        throw Failure.usage("\(key.name): \(error)")
    }

    guard let path = SettingsFile.path(in: context.environment) else {
        throw Failure.failed("there is no place for settings; set $HOME or $XDG_CONFIG_HOME")
    }
    var file = try SettingsFile(path: path)
    file.set(key, to: value)
    try file.save()

    guard !value.isEmpty else { return try report(key, value: nil, as: "Removed \(key.name).", in: context) }
    warnIfIneffective(key, in: context)
    try report(key, value: value, as: "Set \(key.name) to \(value).", in: context)
}

private func report(_ key: SettingKey, value: String?, as sentence: String, in context: Context) throws {
    if context.wantsJSON {
        try context.console.write(json: [key.name: .optional(value)])
    } else {
        try context.console.say(sentence)
    }
}

private func warnIfIneffective(_ key: SettingKey, in context: Context) {
    if let variable = key.overridingVariable(in: context.environment) {
        context.console.note("cal-tool: $\(variable) is set, and wins over this setting")
    }

    // A store that cannot be read is no reason to fail here.
    guard key.name == SettingKey.hidden.name, let known = try? context.store.calendars().map(\.name) else { return }
    for name in context.settings.hidden where !known.contains(name) {
        let advice = name.suggestion(from: known, else: "put commas between names")
        context.console.note("cal-tool: no calendar is named \(name.quoted) yet; \(advice)")
    }
}
