import CalSupport

/// Values that are wrongly spelled, but have one plain meaning. Each is respelled, with a warning.
///
/// All are found in one walk over the lines, since nearly every component has none.
enum Slips {
    /// What the rest of a component says about one of its lines.
    struct Surroundings {
        let start: ContentLine?
        let rule: ContentLine?
        let hasSetAsideLines: Bool

        fileprivate init(_ component: Component) {
            start = component["DTSTART"]
            rule = component["RRULE"]
            hasSetAsideLines = component.has(StrayLine.holderName)
        }
    }

    static func mend(_ component: inout Component, log: inout WarningLog) {
        let surroundings = Surroundings(component)
        for index in component.properties.indices {
            if let mended = mended(component.properties[index], in: surroundings, log: &log) {
                component.properties[index] = mended
            }
        }

        if surroundings.hasSetAsideLines {
            SetAsideLine.restoreAll(in: &component, surroundings, log: &log)
        }
        if surroundings.rule != nil {
            YearZero.mend(&component, log: &log)
        }
        for index in component.children.indices {
            mend(&component.children[index], log: &log)
        }
    }

    /// The line as it should be, or `nil` if it has no slip.
    static func mended(_ line: ContentLine, in surroundings: Surroundings, log: inout WarningLog) -> ContentLine? {
        var mended: ContentLine?
        switch line.kind?.shape {
        case .time, .timeOrPeriod, .stamp:
            mended = MisspelledTime.mended(line, in: surroundings)
        case .participant where line.kind == .attendee:
            return nil
        case .trigger:
            mended = MisspelledDuration.mended(line) ?? MisspelledTime.mended(line, in: surroundings)
        case .duration:
            mended = MisspelledDuration.mended(line)
        case .rule:
            mended = MisspelledRule.mended(line)
        default:
            guard line.hasParameters else { return nil }
            let mayGoOnInSetAsideLine = surroundings.hasSetAsideLines && EncodedText.endsInSoftBreak(line)
            guard !mayGoOnInSetAsideLine else { return nil }
            return EncodedText.mended(line, log: &log)
        }

        guard var mended else { return nil }
        mended.number = line.number
        let message = "\(line.value.quoted) in \(line.name) is not valid, and was read as \(mended.value.quoted)"
        log.add(.unreadableValue, line.number, message)
        return mended
    }
}

extension ContentLine {
    /// The same line, at the same place, with another value.
    func with(value: String) -> ContentLine {
        var line = ContentLine(name, parameters, value: value)
        line.number = number
        return line
    }
}

extension Component {
    /// Reads a component that a store holds.
    init(stored text: [UInt8]) {
        self = Component(text: text).mappingProperties(EncodedText.recodingStoredValue)
    }

    /// Reads stored text as the reader understands it, for those who are about to change its lines.
    init(understanding text: [UInt8]) {
        self.init(stored: text)
        var ignored = WarningLog(file: "")
        Slips.mend(&self, log: &ignored)
        properties = AllDayFlag.lines(of: self)
    }
}
