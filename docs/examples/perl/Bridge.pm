# The least that an MSE adapter must do. Call its methods from your host's hooks.
package Bridge;
use v5.26;
use warnings;
use experimental 'signatures';
use Encode 'encode';

# `core(op, input)` gives the core's reply. `now()`, `sleep(ms)` and `after(ms, run)` are the host's clock.
sub new ($class, %services) { bless { %services, turns => {}, unsettled => {} }, $class }

my %TRANSIENT = map { $_ => 1 } qw(
    lock_busy state_unavailable session_state_unavailable state_busy runtime_unavailable
    timeout transport_error ETIMEDOUT EAGAIN EBUSY
);
my @REVIEW_OPENINGS = (
    '[[mse-internal-review]]',
    'Review the conversation above and update the skill library',
    'Review the conversation above and consider saving to memory',
);

# Turn ids are unique only within a session.
sub key ($event) { "$event->{sessionId}\0$event->{turnId}" }
sub is_transient ($reply) { $TRANSIENT{ $reply->{code} // '' } }

sub ask ($self, $op, $input) {
    my $reply = $self->{core}->($op, $input);
    return ref $reply eq 'HASH' ? $reply : { code => 'runtime_unavailable' };
}

sub turn_start ($self, $event) {
    my $prompt = $event->{prompt};
    return if $event->{origin} ne 'user' || grep { $prompt =~ /^\s*\Q$_/ } @REVIEW_OPENINGS;
    return if $prompt !~ /\S/ || length(encode('UTF-16LE', $prompt)) / 2 > 32768;
    my %identity = map { $_ => $event->{$_} } grep { exists $event->{$_} } qw(sessionId turnId projectKey);
    my $reply;
    for my $wait (0, 50, 150) {
        $self->{sleep}->($wait);
        $reply = $self->ask(prepare => { %identity, origin => 'user', prompt => $prompt });
        last unless is_transient($reply);
    }
    return unless $reply->{ok};
    my $turn = $self->{turns}{ key($event) } = { identity => \%identity, expires => $reply->{receiptExpiresAt} };
    my ($receipt, $context, $lessons) = $reply->@{qw(receipt context lessons)};
    return unless $receipt;
    if (!$context || ref $context || length(encode('UTF-8', $context)) > 768 || !@$lessons) {
        $self->ask(cancel => { receipt => $receipt });
        return;
    }
    $turn->{offer} = $reply;
    return { context => $context };
}

sub request_start ($self, $event) {
    my $turn = $self->{turns}{ key($event) };
    return unless $turn && $turn->{offer};
    my $holds;
    for my $message (grep { $_->{role} eq 'user' } $event->{messages}->@*) {
        $holds = 0 if $message->{source} eq 'user';
        $holds ||= index($message->{content}, $turn->{offer}{context}) >= 0;
    }
    $turn->{held_by}{ $event->{requestId} } = $holds;
    return;
}

sub request_end ($self, $event) {
    my $turn = $self->{turns}{ key($event) };
    return unless $turn && $event->{ok} && $turn->{held_by}{ $event->{requestId} } && !$turn->{accepted};
    my $reply = $self->ask(accept => { receipt => $turn->{offer}{receipt}, lessonIds => $turn->{offer}{lessons} });
    $turn->{accepted} = !is_transient($reply);
    return;
}

sub turn_end ($self, $event) {
    my $turn = delete $self->{turns}{ key($event) } or return;
    $turn->{outcome} = $event->{status} eq 'interrupted' ? 'cancelled' : 'unknown';
    $self->complete($turn, 250, 1000, 3000);
    return;
}

sub session_end ($self, $event) {
    my $is_own = sub ($turn) { $turn->{identity}{sessionId} eq $event->{sessionId} };
    my @open = grep { $is_own->($_) } values $self->{turns}->%*;
    $self->turn_end({ $_->{identity}->%*, status => 'interrupted' }) for @open;
    for my $turn (grep { $is_own->($_) } values $self->{unsettled}->%*) {
        $self->retry($turn) if $event->{reason} eq 'shutdown';
        delete $self->{unsettled}{$turn};
    }
    return;
}

sub complete ($self, $turn, $wait = undef, @later_waits) {
    my $reply = $self->ask(complete => { $turn->{identity}->%*, outcome => $turn->{outcome} });
    return unless is_transient($reply) && $wait;
    $self->{unsettled}{$turn} = $turn;
    $self->{after}->($wait, sub () { $self->retry($turn, @later_waits) });
}

sub retry ($self, $turn, @waits) {
    return unless delete $self->{unsettled}{$turn};
    $self->complete($turn, @waits) unless $turn->{expires} && $self->{now}->() >= $turn->{expires};
}

'Bridge';
