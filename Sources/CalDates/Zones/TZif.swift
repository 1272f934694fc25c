import CalSupport

extension ZoneRules {
    /// Reads a compiled file of the tz database (RFC 8536).
    init?(tzif bytes: [UInt8]) {
        guard var block = TZifBlock(bytes, start: 0, timeSize: 4) else { return nil }
        var footer: ZoneRules?
        if bytes[4] != 0 {
            guard let wideBlock = TZifBlock(bytes, start: block.end, timeSize: 8) else { return nil }
            block = wideBlock
            footer = ZoneRules(posix: String(utf8: bytes[block.end...].filter { !$0.isLineEnd }))
        }
        guard let settings = block.settings(), let transitions = block.transitions(settings) else { return nil }
        self.init(initial: settings[0], transitions: transitions, tail: footer?.tail ?? [])
    }
}

/// A header and the tables that follow it. A file has one block with 32-bit times, then one with 64-bit times.
private struct TZifBlock {
    private let bytes: [UInt8]
    private let timeSize: Int
    private let times: Int
    private let transitionCount: Int
    private let settingCount: Int
    private let namesLength: Int
    let end: Int

    init?(_ bytes: [UInt8], start: Int, timeSize: Int) {
        guard bytes.count >= start + 44, bytes[start...].starts(with: "TZif".utf8) else { return nil }
        let counts = (0..<6).map { Self.integer(bytes, at: start + 20 + 4 * $0, size: 4) }
        self.bytes = bytes
        self.timeSize = timeSize
        times = start + 44
        transitionCount = counts[3]
        settingCount = counts[4]
        namesLength = counts[5]
        let unusedTables = counts[0] + counts[1] + counts[2] * (timeSize + 4)
        end = times + transitionCount * (timeSize + 1) + settingCount * 6 + namesLength + unusedTables
        guard counts.allSatisfy({ $0 >= 0 }), settingCount > 0, end <= bytes.count else { return nil }
    }

    func settings() -> [ZoneRules.Setting]? {
        let table = times + transitionCount * (timeSize + 1)
        let names = bytes[(table + 6 * settingCount)...].prefix(namesLength)
        let settings = stride(from: table, to: table + 6 * settingCount, by: 6).map { entry in
            ZoneRules.Setting(
                offset: Self.integer(bytes, at: entry, size: 4), isDaylight: bytes[entry + 4] != 0,
                name: String(utf8: names.dropFirst(Int(bytes[entry + 5])).prefix { $0 != 0 }))
        }
        return settings.allSatisfy { abs($0.offset) < .day } ? settings : nil
    }

    func transitions(_ settings: [ZoneRules.Setting]) -> [ZoneRules.Transition]? {
        var transitions: [ZoneRules.Transition] = []
        for index in 0..<transitionCount {
            let setting = Int(bytes[times + transitionCount * timeSize + index])
            let instant = Self.integer(bytes, at: times + index * timeSize, size: timeSize)
            guard setting < settings.count else { return nil }
            transitions.append(
                .init(instant: Instant(seconds: instant.limited(to: Day.limit * .day)), setting: settings[setting]))
        }
        return transitions
    }

    /// Signed and big-endian.
    private static func integer(_ bytes: [UInt8], at start: Int, size: Int) -> Int {
        (1..<size).reduce(Int(Int8(bitPattern: bytes[start]))) { $0 << 8 | Int(bytes[start + $1]) }
    }
}
