scope: user
