import CalSupport

extension ZoneRules {
    /// Reads a compiled file of the tz database (RFC 8536).
    init?(tzif bytes: [UInt8]) {
        guard var block = TZifBlock(bytes, start: 0, timeSize: 4) else { return nil }

        var tail: [YearlyChange] = []
        if !block.isVersionOne {
            guard let wideBlock = TZifBlock(bytes, start: block.end, timeSize: 8) else { return nil }
            block = wideBlock
            let footer = String(utf8: bytes[block.end...].filter { !$0.isLineEnd })
            tail = ZoneRules(posix: footer)?.tail ?? []
        }

        guard let settings = block.settings(), let transitions = block.transitions(to: settings) else { return nil }
        self.init(initial: settings[0], transitions: transitions, tail: tail)
    }
}

/// A header and the tables that follow it. A file has one block with 32-bit times, then one with 64-bit times.
private struct TZifBlock {
    private static let headerSize = 44
    /// The header ends in six counts of four bytes each.
    private static let countsOffset = 20
    /// Four bytes of offset, a flag for daylight time, and where the name starts.
    private static let settingSize = 6

    let isVersionOne: Bool
    let end: Int

    private let bytes: [UInt8]
    private let timeSize: Int
    /// Where the tables lie in `bytes`.
    private let timeTable: Range<Int>
    private let indexTable: Range<Int>
    private let settingTable: Range<Int>
    private let nameTable: Range<Int>

    init?(_ bytes: [UInt8], start: Int, timeSize: Int) {
        guard bytes.count >= start + Self.headerSize, bytes[start...].starts(with: "TZif".utf8) else { return nil }
        let counts = (0..<6).map { bytes.signedBigEndian(at: start + Self.countsOffset + 4 * $0, size: 4) }
        guard counts.allSatisfy({ $0 >= 0 }) else { return nil }

        let indicatorCount = counts[0] + counts[1]
        let leapSecondCount = counts[2]
        let transitionCount = counts[3]
        let settingCount = counts[4]
        let namesSize = counts[5]

        var position = start + Self.headerSize
        func nextTable(size: Int) -> Range<Int> {
            position += size
            return (position - size)..<position
        }
        timeTable = nextTable(size: transitionCount * timeSize)
        indexTable = nextTable(size: transitionCount)
        settingTable = nextTable(size: settingCount * Self.settingSize)
        nameTable = nextTable(size: namesSize)
        end = position + leapSecondCount * (timeSize + 4) + indicatorCount

        self.bytes = bytes
        self.timeSize = timeSize
        isVersionOne = bytes[start + 4] == 0
        guard settingCount > 0, end <= bytes.count else { return nil }
    }

    func settings() -> [ZoneRules.Setting]? {
        var settings: [ZoneRules.Setting] = []
        for entry in stride(from: settingTable.lowerBound, to: settingTable.upperBound, by: Self.settingSize) {
            let offset = bytes.signedBigEndian(at: entry, size: 4)
            guard abs(offset) < .day else { return nil }

            let isDaylight = bytes[entry + 4] != 0
            let name = bytes[nameTable].dropFirst(Int(bytes[entry + 5])).prefix { $0 != 0 }
            settings.append(ZoneRules.Setting(offset: offset, isDaylight: isDaylight, name: String(utf8: name)))
        }
        return settings
    }

    func transitions(to settings: [ZoneRules.Setting]) -> [ZoneRules.Transition]? {
        var transitions: [ZoneRules.Transition] = []
        for (row, settingIndex) in bytes[indexTable].enumerated() {
            guard settingIndex < settings.count else { return nil }

            let seconds = bytes.signedBigEndian(at: timeTable.lowerBound + row * timeSize, size: timeSize)
            let instant = Instant(seconds: seconds.limited(to: Day.limit * .day))
            transitions.append(ZoneRules.Transition(instant: instant, setting: settings[Int(settingIndex)]))
        }
        return transitions
    }
}

extension [UInt8] {
    fileprivate func signedBigEndian(at start: Int, size: Int) -> Int {
        var value = Int(Int8(bitPattern: self[start]))
        for offset in 1..<size {
            value = value << 8 | Int(self[start + offset])
        }
        return value
    }
}
