import CalPickers
import Testing

struct RoundingTests {
    @Test(
        arguments: [
            (10.5573, "010.56"), (99.996, "100.00"), (1.005, "001.01"), (999.995, "999.99"), (1e300, "999.99"),
            (.infinity, "999.99"), (-0.3, "000.00"), (-.infinity, "000.00"), (.nan, "000.00"),
        ] as [(Double, String)])
    func anyNumberFits(value: Double, text: String) {
        #expect(DigitWheels(.decimal, rounding: value).text == text)
        #expect(DigitFormat.decimal.rounded(value) == Double(text))
    }

    @Test func secondsCarry() {
        #expect(DigitWheels(.minutesSeconds, rounding: 683.7).text == "11:24")
        #expect(DigitWheels(.minutesSeconds, rounding: 683.7, rule: .down).text == "11:23")
        #expect(DigitWheels(.minutesSeconds, rounding: 3599.5).text == "59:59")
        #expect(DigitWheels(.hoursMinutesSeconds, rounding: 3599.5).text == "01:00:00")
    }

    @Test func binaryNoiseDoesNotTipARule() {
        for hundredths in 0..<2000 {
            let value = Double(hundredths) / 100
            #expect(DigitFormat.decimal.rounded(value, rule: .down) == value)
            #expect(DigitFormat.decimal.rounded(value, rule: .up) == value)
        }
        #expect(DigitFormat.decimal.rounded(0.1 + 0.2, rule: .up) == 0.3)
        #expect(DigitFormat.decimal.rounded(1.015, rule: .toNearestOrEven) == 1.02)
    }

    @Test func plainWheelsHaveARowForEachDigitAndStopAtTheirEnds() {
        var picker = DigitWheels(.minutesSeconds, rounding: 58.6, isCyclic: false)
        #expect(picker.wheels.map(\.rowCount) == [6, 10, 1, 6, 10])
        #expect(picker.wheels.map(\.row) == [0, 0, 0, 5, 9])
        #expect(picker.step(wheel: 4, forward: true) == WheelChange())

        let change = picker.setValue(rounding: 59.5, animated: true)
        #expect(picker.value == 60)
        #expect(change.moves.map(\.distance) == [1, -5, -9])
        #expect(!change.sendsEvent)
    }
}
