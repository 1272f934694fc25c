import Testing

@testable import CalTerminal

struct TickerTests {
    @Test func wakingEarlyDoesNotPutTheTickOff() {
        let start = ContinuousClock.now
        var ticker = Ticker()

        let ticks = stride(from: 0, through: 250, by: 25).filter { milliseconds in
            ticker.isDue(every: .milliseconds(100), at: start + .milliseconds(milliseconds))
        }
        #expect(ticks == [0, 100, 200])
        #expect(ticker.millisecondsLeft(every: .milliseconds(100), at: start + .microseconds(250_500)) == 50)
        #expect(ticker.millisecondsLeft(every: nil, at: start) == nil)
    }
}
