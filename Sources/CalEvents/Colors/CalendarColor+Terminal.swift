extension CalendarColor {
    /// Of the 256 colours that every terminal has, those from 16 on are a cube with these levels of each primary.
    private static let cubeLevels: [Int] = [0, 95, 135, 175, 215, 255]
    private static let cubeMidpoints: [UInt8] = [48, 115, 155, 195, 235]

    /// The numbers of the cube's colours.
    static let terminalIndices: Range<Int> = 16..<232

    init(terminalIndex: Int) {
        let place = terminalIndex - Self.terminalIndices.lowerBound
        let levels = Self.cubeLevels
        self.init(hex: levels[place / 36] << 16 | levels[place / 6 % 6] << 8 | levels[place % 6])
    }

    /// The number of the nearest colour that a terminal has.
    package var terminalIndex: Int {
        func level(of intensity: UInt8) -> Int {
            Self.cubeMidpoints.count { $0 <= intensity }
        }
        return Self.terminalIndices.lowerBound + 36 * level(of: red) + 6 * level(of: green) + level(of: blue)
    }
}
