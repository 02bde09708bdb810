# Puts Bridge.pm in front of the kit: JSON Lines on standard input and output, and the kit's clock for the real one.
use v5.26;
use warnings;
use experimental 'signatures';
use FindBin;
use lib $FindBin::Bin;
use JSON::PP;
use Bridge;

my $CORE_TIMEOUT_MS = 2000;
my $json = JSON::PP->new->utf8;
my ($now, $last_call, $bridge, @timers, @events);
STDOUT->autoflush;

sub emit ($frame) { print $json->encode($frame), "\n" }

# An event may come while a timer waits for the core, so events queue up.
sub receive () {
    my $frame = $json->decode(<STDIN> // exit);
    $now = $frame->{now};
    push @events, $frame if $frame->{method};
    return $frame;
}

sub idle ($wake_at) {
    emit({ idle => JSON::PP::true, defined $wake_at ? (wakeAt => $wake_at) : () });
    return receive();
}

sub core ($op, $input) {
    my ($id, $deadline) = (++$last_call, $now + $CORE_TIMEOUT_MS);
    emit({ id => $id, method => "core.$op", params => $input });
    while ($now < $deadline) {
        my $frame = idle($deadline);
        return $frame->{result} if !$frame->{method} && ($frame->{id} // 0) == $id;
    }
    return undef;
}

my %SERVICES = (
    core  => \&core,
    now   => sub () { $now },
    sleep => sub ($ms) { my $end = $now + $ms; idle($end) while $now < $end },
    after => sub ($ms, $run) { @timers = sort { $a->{due} <=> $b->{due} } @timers, { due => $now + $ms, run => $run } },
);

sub handle ($method, $params) {
    return { version => 1, capabilities => [qw(clock timeouts project projects)] } if $method eq 'hello';
    if ($method eq 'start' || $method eq 'stop') {
        @timers = ();
        $bridge = Bridge->new(%SERVICES);
        return {};
    }
    my $hook = $bridge->can($method =~ tr/./_/r);
    return $hook && $bridge->$hook($params);
}

receive();
while (1) {
    if (my $event = shift @events) {
        my $result = eval { handle($event->{method}, $event->{params}) };
        emit({ id => $event->{id}, $@ ? (error => { code => 'exception', message => "$@" }) : (result => $result) });
    } elsif (@timers && $timers[0]{due} <= $now) {
        (shift @timers)->{run}->();
    } else {
        idle(@timers ? $timers[0]{due} : undef);
    }
}
