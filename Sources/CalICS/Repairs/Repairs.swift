import CalSupport
import Foundation

/// The repairs: one named type for each kind of fault, which knows the remedy and words the warning.
///
/// | Folder | Mends | Runs |
/// | --- | --- | --- |
/// | `Files` | The text of a whole file | When framing sees a sign of the fault. It then starts again |
/// | `Framing` | `BEGIN`s and `END`s | When framing meets the fault, since it could not go on otherwise |
/// | `Lines` | The text of one line | From ``ofLines``, once the line is unfolded and decoded |
/// | `Slips` | The spelling of one value | From ``Slips``, once the lines are nested |
/// | `Components` | A whole component | From ``ofComponents``, before libical gets its copy |
/// | `Values` | What one value means | In libical's copy and on its reading. The text stays as it is |
///
/// A new repair of a line or a component is a file in its folder and a line in its list.
enum Repairs {
    /// The first that applies is used, and then all are tried again.
    static let ofLines: [any LineRepair.Type] = [
        EmptyParameter.self,
        EscapeInParameter.self,
        BlankBeforeParameter.self,
        NamelessEncoding.self,
        ColonBeforeParameter.self,
        ColonInZoneName.self,
    ]

    /// Each works on what those above it have left.
    static let ofComponents: [any ComponentRepair.Type] = [
        ValueThatSpoilsAFile.self,
        MissingUID.self,
        UnmarkedCancellation.self,
        UnmarkedAddition.self,
        MessageWithoutStart.self,
        MissingStamp.self,
    ]

    /// Each repair splits the line anew, so a line with endless faults is given up.
    private static var mostRepairsOfOneLine: Int { 8 }

    /// Splits a line, mending it if need be. Gives `nil` if it is no property even then.
    static func contentLine(from text: [UInt8], number: Int, log: inout WarningLog) -> ContentLine? {
        contentLine(from: text, number: number, repairsLeft: mostRepairsOfOneLine, log: &log)
    }

    static func apply(to component: inout Component, in context: RepairContext, log: inout WarningLog) {
        for repair in ofComponents {
            repair.apply(to: &component, in: context, log: &log)
        }
    }

    private static func contentLine(from text: [UInt8], number: Int, repairsLeft: Int, log: inout WarningLog)
        -> ContentLine?
    {
        let line = ContentLine(parsing: text, number: number)
        guard repairsLeft > 0 else { return line }

        if let line, !line.mayNeedRepair {
            return line
        }

        for repair in ofLines {
            guard let mended = text.withUnsafeBufferPointer({ repair.mended($0, splitAs: line) }) else { continue }
            let mendedLine = contentLine(from: mended, number: number, repairsLeft: repairsLeft - 1, log: &log)
            guard let mendedLine else { return line }
            log.add(.unreadableValue, number, "\(mendedLine.name) \(repair.warning)")
            return mendedLine.respelled
        }
        return line
    }
}

/// Mends the text of one line.
protocol LineRepair: SendableMetatype {
    /// What was wrong and what was done, to follow the name of the property.
    static var warning: String { get }

    /// The mended text, or `nil` if the line does not have this fault.
    ///
    /// `line` is what `text` splits into as it stands, or `nil` if it is no property.
    static func mended(_ text: ByteView, splitAs line: ContentLine?) -> [UInt8]?
}

/// Mends an outermost component. What it changes is stored and exported.
protocol ComponentRepair: SendableMetatype {
    static func apply(to component: inout Component, in context: RepairContext, log: inout WarningLog)
}

/// What the file around a component says about it.
struct RepairContext {
    /// The `UID` that it goes by, which may be made up.
    let uid: String
    /// What its calendar's `METHOD` makes of it.
    let role: ComponentReading.Role
    /// The time of the import, or `nil` for text that has been read before.
    let now: Date?
}

extension ContentLine {
    /// Of the lines that split well, only one with a time and a second colon can need a repair.
    var mayNeedRepair: Bool {
        guard let shape = kind?.shape, shape == .time || shape == .timeOrPeriod || shape == .trigger else {
            return false
        }
        let longestZoneName = 256
        return withValue { $0.prefix(longestZoneName).contains { $0 == ":" } }
    }

    /// With its names in upper case, as a line that is no longer the file's own is written.
    fileprivate var respelled: ContentLine {
        var line = ContentLine(wellFormed: name, parameters, value: value)
        line.number = number
        return line
    }
}
