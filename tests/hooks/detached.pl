# Enough of a hook for one plain turn. It adds its context as plain text, and settles after it has exited.
use strict;
use JSON::PP;
use IPC::Open2;
use POSIX 'setsid';

my $event = decode_json(do { local $/; <STDIN> });
my $file  = "$ENV{HOME}/turn-$event->{session_id}";
my %turn  = (sessionId => $event->{session_id}, turnId => $event->{turn_id} // $event->{prompt_id});

sub core {
    my ($op, %input) = @_;
    open2(my $reply, my $request, $ENV{MSE_NODE_EXECUTABLE}, $ENV{MSE_LEARN_CLI});
    print $request encode_json({config => {adapterId => 'perl', stateRoot => "$ENV{HOME}/store"}, op => $op, input => \%input});
    close $request;
    return scalar <$reply>;
}

if ($event->{hook_event_name} eq 'UserPromptSubmit') {
    my $offer = core('prepare', %turn, origin => 'user', prompt => $event->{prompt});
    open my $saved, '>', $file or die;
    print $saved $offer;
    binmode STDOUT, ':utf8';
    print decode_json($offer)->{context};
} elsif (!fork) {
    setsid;
    close $_ for *STDOUT, *STDERR;
    open STDOUT, '>', '/dev/null';
    open STDERR, '>', '/dev/null';
    select undef, undef, undef, 0.2;
    open my $saved, '<', $file or die;
    my $offer = decode_json(<$saved>);
    core('accept', receipt => $offer->{receipt}, lessonIds => $offer->{lessons});
    core('complete', %turn, outcome => 'unknown');
}
