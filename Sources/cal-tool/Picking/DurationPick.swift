import CalKit
import CalSupport
import CalTerminal

/// Lets a length be chosen digit by digit.
struct DurationPick {
    private static let format: DigitFormat = .hoursMinutesSeconds
    private static let longest: Int = Int(format.maximum)

    let context: Context

    /// The choice in ISO 8601, or `nil` if it was cancelled.
    func choose() throws -> String? {
        let bounds = try bounds()
        let initial = try context.seconds(of: .initial, upTo: Self.longest) ?? 0
        let picker = try DigitWheels(Self.format, value: Double(initial.clamped(to: bounds)))

        // Clamping each turn would put some values out of reach, since digits change one at a time.
        let screen = WheelScreen(picker, caption: Self.caption) { picker in
            guard !bounds.contains(Int(picker.value)) else { return nil }
            return "Choose from \(bounds.lowerBound.isoDuration) to \(bounds.upperBound.isoDuration)"
        }

        guard let choice = try context.run(picker: screen)?.choice else { return nil }
        return Int(choice.value).isoDuration
    }

    /// The seconds that may be chosen. A minimum above the maximum sets no bounds.
    private func bounds() throws -> ClosedRange<Int> {
        let least = try context.seconds(of: .minimum, upTo: Self.longest) ?? 0
        let most = try context.seconds(of: .maximum) ?? Self.longest
        guard least <= most else { return 0...Self.longest }
        return least...min(most, Self.longest)
    }

    private static func caption(for picker: DigitWheels) -> String {
        "\(Int(picker.value).isoDuration)  (\(format.units))"
    }
}
